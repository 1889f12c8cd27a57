package dev.repairscope.examples.failures;

import feign.Feign;
import feign.RequestLine;
import feign.Retryer;
import jakarta.ws.rs.client.ClientBuilder;
import jakarta.ws.rs.client.Entity;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import okhttp3.OkHttpClient;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.util.Timeout;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.client.reactive.JdkClientHttpConnector;
import org.springframework.web.client.RestClient;
import org.springframework.web.reactive.function.client.WebClient;

/** Real HTTP clients, each sending one POST and reading the whole reply as a tool would. */
enum Client {
  JDK {
    @Override
    void post(URI uri, Duration timeout) throws Exception {
      HTTP.send(
          HttpRequest.newBuilder(uri)
              .timeout(timeout)
              .POST(HttpRequest.BodyPublishers.noBody())
              .build(),
          HttpResponse.BodyHandlers.ofString());
    }
  },
  URL_CONNECTION {
    @Override
    void post(URI uri, Duration timeout) throws Exception {
      HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
      connection.setRequestMethod("POST");
      connection.setReadTimeout((int) timeout.toMillis());
      connection.getInputStream().readAllBytes();
    }
  },
  OKHTTP {
    @Override
    void post(URI uri, Duration timeout) throws Exception {
      okhttp3.Request request =
          new okhttp3.Request.Builder()
              .url(uri.toString())
              .post(okhttp3.RequestBody.create(new byte[0]))
              .build();
      try (okhttp3.Response response =
          OK_HTTP.newBuilder().readTimeout(timeout).build().newCall(request).execute()) {
        if (!response.isSuccessful()) {
          throw new IOException("Unexpected code " + response);
        }
        response.body().string();
      }
    }
  },
  APACHE {
    @Override
    void post(URI uri, Duration timeout) throws Exception {
      try (CloseableHttpClient client = apache(timeout)) {
        client.execute(new HttpPost(uri), new BasicHttpClientResponseHandler());
      }
    }
  },
  REST_CLIENT {
    @Override
    void post(URI uri, Duration timeout) {
      JdkClientHttpRequestFactory requests = new JdkClientHttpRequestFactory(HTTP);
      requests.setReadTimeout(timeout);
      RestClient.builder()
          .requestFactory(requests)
          .build()
          .post()
          .uri(uri)
          .retrieve()
          .body(Item[].class);
    }
  },
  REST_CLIENT_ON_APACHE {
    @Override
    void post(URI uri, Duration timeout) throws Exception {
      try (CloseableHttpClient client = apache(timeout)) {
        RestClient.builder()
            .requestFactory(new HttpComponentsClientHttpRequestFactory(client))
            .build()
            .post()
            .uri(uri)
            .retrieve()
            .body(Item[].class);
      }
    }
  },
  WEB_CLIENT {
    @Override
    void post(URI uri, Duration timeout) {
      JdkClientHttpConnector connector = new JdkClientHttpConnector(HTTP);
      connector.setReadTimeout(timeout);
      WebClient.builder()
          .clientConnector(connector)
          .build()
          .post()
          .uri(uri)
          .retrieve()
          .bodyToMono(Item[].class)
          .block();
    }
  },
  FEIGN {
    @Override
    void post(URI uri, Duration timeout) {
      Feign.builder()
          .retryer(Retryer.NEVER_RETRY)
          .options(new feign.Request.Options(PATIENT, timeout, false))
          .target(Api.class, uri.toString())
          .post();
    }
  },
  JAX_RS {
    @Override
    void post(URI uri, Duration timeout) {
      try (jakarta.ws.rs.client.Client client =
          ClientBuilder.newBuilder()
              .readTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
              .build()) {
        client.target(uri).request().post(Entity.text(""), String.class);
      }
    }
  };

  private static final Duration PATIENT = Duration.ofMinutes(1);
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final OkHttpClient OK_HTTP = new OkHttpClient();

  record Item(int id) {}

  interface Api {
    @RequestLine("POST /")
    String post();
  }

  abstract void post(URI uri, Duration timeout) throws Exception;

  void post(URI uri) throws Exception {
    post(uri, PATIENT);
  }

  private static CloseableHttpClient apache(Duration timeout) {
    return HttpClients.custom()
        .disableAutomaticRetries()
        .setDefaultRequestConfig(
            RequestConfig.custom().setResponseTimeout(Timeout.of(timeout)).build())
        .build();
  }
}
