package dev.repairscope.benchmarks.models;

import static dev.repairscope.testing.ScriptedModel.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;

/** A provider on loopback. Its replies are JSON with {@code `} in place of {@code "}. */
public final class MockServer implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  public final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  final List<Headers> headers = new CopyOnWriteArrayList<>();
  private final Deque<Answer> script = new ConcurrentLinkedDeque<>();
  private final HttpServer server;
  private volatile Function<JsonNode, Answer> afterwards = request -> new Answer(400, "{}");

  record Answer(int status, String body) {}

  public MockServer() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          JsonNode request = JSON.readTree(exchange.getRequestBody());
          requests.add(request);
          headers.add(exchange.getRequestHeaders());
          Answer answer = script.isEmpty() ? afterwards.apply(request) : script.remove();
          byte[] body = json(answer.body()).getBytes(UTF_8);
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(answer.status(), body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  /** An OpenAI reply with one call, which used 100 and 10 tokens. */
  public static String calling(String tool, String arguments) {
    return Wire.OPENAI.calls(false, tool, arguments);
  }

  public static String saying(String text) {
    return Wire.OPENAI.says(text, true);
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public MockServer then(String body) {
    return then(200, body);
  }

  MockServer then(int status, String body) {
    script.add(new Answer(status, body));
    return this;
  }

  public void always(Function<JsonNode, String> body) {
    afterwards = request -> new Answer(200, body.apply(request));
  }

  void alwaysFails(int status, String body) {
    afterwards = request -> new Answer(status, body);
  }

  /** The models that these options give for this server, with the key in every variable. */
  Models models(String key, String... options) {
    String[] all =
        Stream.concat(Stream.of("--model=tiny", "--base-url=" + url()), Stream.of(options))
            .toArray(String[]::new);
    ModelOptions parsed = new ModelOptions();
    new CommandLine(parsed).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(all);
    return parsed.build(
        1,
        Stream.of(Provider.values()).collect(Collectors.toMap(it -> it.keyVariable, it -> key)),
        Duration.ofMillis(2));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
