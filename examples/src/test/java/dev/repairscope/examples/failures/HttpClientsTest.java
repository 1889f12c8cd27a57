package dev.repairscope.examples.failures;

import static dev.repairscope.examples.failures.Verdicts.assertVerdict;
import static dev.repairscope.examples.failures.Verdicts.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.failure.Failure;
import java.io.IOException;
import java.net.Socket;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

class HttpClientsTest {
  private static final Map<String, List<Integer>> STATUSES =
      Map.of(
          "ARGUMENTS SAID_NO", List.of(400, 422),
          "FATAL SAID_NO", List.of(403, 501, 505, 511),
          "STATE SAID_NO", List.of(404, 409, 412, 423),
          "TRANSIENT TURNED_AWAY", List.of(408, 421, 425, 429),
          "TRANSIENT UNCERTAIN", List.of(500, 502, 503, 504));

  private static void assertReply(String verdict, Client client, String reply) throws IOException {
    try (Server server = new Server(reply)) {
      assertVerdict(verdict, () -> client.post(server.uri()));
    }
  }

  /** The JDK's client throws for no status. */
  @ParameterizedTest
  @EnumSource(names = "JDK", mode = Mode.EXCLUDE)
  void aStatusIsReadFromTheException(Client client) throws IOException {
    for (Map.Entry<String, List<Integer>> row : STATUSES.entrySet()) {
      for (int status : row.getValue()) {
        assertReply(row.getKey(), client, Server.reply(status, "{}"));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OKHTTP", "APACHE", "REST_CLIENT_ON_APACHE", "JAX_RS"})
  void aRequestThatIsNotAuthenticatedIsFatal(Client client) throws IOException {
    assertReply("FATAL SAID_NO", client, Server.reply(401, "{}", "WWW-Authenticate: Bearer"));
  }

  @ParameterizedTest
  @EnumSource
  void aRefusedConnectionWasTurnedAway(Client client) throws IOException {
    try (Socket closed = Server.closedPort()) {
      assertVerdict("TRANSIENT TURNED_AWAY", () -> client.post(Server.uri(closed.getLocalPort())));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDroppedConnectionOrACutChunkIsUncertain(Client client) throws IOException {
    assertReply("TRANSIENT UNCERTAIN", client, Server.DROP);
    assertReply("TRANSIENT UNCERTAIN", client, Server.CUT_CHUNK);
  }

  /** HttpURLConnection, which two of the others use, does not notice a body that is too short. */
  @ParameterizedTest
  @EnumSource(
      names = {"URL_CONNECTION", "FEIGN", "JAX_RS"},
      mode = Mode.EXCLUDE)
  void aCutBodyIsUncertain(Client client) throws IOException {
    assertReply("TRANSIENT UNCERTAIN", client, Server.CUT_BODY);
  }

  /** On a busy machine the JDK's client can use up its time before it has connected. */
  @ParameterizedTest
  @EnumSource
  void aRequestThatArrivesAndGetsNoAnswerIsUncertain(Client client) throws IOException {
    AtomicBoolean arrived = new AtomicBoolean();
    try (Server server =
        new Server(
            body -> {
              arrived.set(true);
              return Server.HANG;
            })) {
      Failure failure;
      do {
        failure = failureOf(() -> client.post(server.uri(), Duration.ofMillis(200)));
        assertThat(failure.kind()).as("%s", failure.cause()).isEqualTo(FailureKind.TRANSIENT);
      } while (!arrived.get());
      assertThat(failure.progress())
          .as("%s", failure.cause())
          .isEqualTo(Failure.Progress.UNCERTAIN);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"REST_CLIENT", "REST_CLIENT_ON_APACHE", "WEB_CLIENT"})
  void aReplyThatIsNoJsonDoesNotBlameTheArguments(Client client) throws IOException {
    assertReply("STATE UNCERTAIN", client, Server.reply(200, "<html>"));
    assertReply(
        "STATE UNCERTAIN",
        client,
        Server.reply(200, "<html>").replace("application/json", "text/html"));
  }

  @ParameterizedTest
  @EnumSource(names = {"REST_CLIENT", "WEB_CLIENT", "FEIGN", "JAX_RS"})
  void retryAfterIsReadFromTheHeaders(Client client) throws IOException {
    Clock clock = Clock.fixed(Instant.parse("2026-01-05T10:00:00Z"), ZoneOffset.UTC);
    for (String header :
        List.of(
            "Retry-After: 7",
            "retry-after-ms: 7000",
            "Retry-After: Mon, 05 Jan 2026 10:00:07 GMT",
            "Retry-After: Mon Jan  5 10:00:07 2026")) {
      try (Server server = new Server(Server.reply(429, "{}", header))) {
        assertThat(failureOf(() -> client.post(server.uri())).retryAfter(clock))
            .as(header)
            .contains(Duration.ofSeconds(7));
      }
    }
  }
}
