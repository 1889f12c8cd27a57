package dev.repairscope.internal.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.RateLimitException;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.failure.Failure.Progress;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.nio.file.AccessDeniedException;
import java.sql.SQLTimeoutException;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FailureKindsTest {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2026-01-05T10:00:00Z"), ZoneOffset.UTC);

  /** Shaped like the exception of a web client that we do not depend on. */
  public static class WebException extends RuntimeException {
    private final int status;

    public record Code(int value) {}

    WebException(int status) {
      this.status = status;
    }

    public Code getStatusCode() {
      return new Code(status);
    }

    public Map<String, List<String>> getResponseHeaders() {
      return Map.of("Retry-After", List.of("7"));
    }
  }

  static Stream<Arguments> kinds() {
    return Map.of(
            FailureKind.FATAL,
            List.of(
                new AssertionError(),
                new InterruptedException(),
                new CancellationException(),
                new SecurityException(),
                new AccessDeniedException("f"),
                new HttpException(401, ""),
                new WebException(403),
                new IllegalArgumentException(new SecurityException())),
            FailureKind.ARGUMENTS,
            List.of(
                new NumberFormatException(),
                new DateTimeParseException("", "", 0),
                new ParseException("", 0)),
            FailureKind.TRANSIENT,
            List.of(
                new TimeoutException(),
                new SocketTimeoutException(),
                new HttpTimeoutException(""),
                new ConnectException(),
                new UnresolvedAddressException(),
                new IOException("Connection reset"),
                new IOException("bank.example:443 failed to respond"),
                new RuntimeException("DEADLINE_EXCEEDED: deadline exceeded after 2s"),
                new SQLTimeoutException(),
                new RateLimitException(""),
                new HttpException(408, ""),
                new HttpException(429, ""),
                new WebException(502)),
            FailureKind.STATE,
            List.of(
                new IOException("disk full"),
                new FileNotFoundException(),
                new HttpException(404, ""),
                new IllegalStateException("timeout must be set first")))
        .entrySet()
        .stream()
        .flatMap(kind -> kind.getValue().stream().map(error -> Arguments.of(error, kind.getKey())));
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void theFirstKindThatFitsIsFoundThroughTheCauseChain(Throwable error, FailureKind kind) {
    assertThat(FailureKinds.of(error)).isEqualTo(kind);
    assertThat(FailureKinds.of(new RuntimeException("outer", new ExecutionException(error))))
        .isEqualTo(kind);
  }

  @Test
  void aSuppressedLostAnswerOutweighsARefusedConnection() {
    Exception refused = new ConnectException();
    assertThat(FailureKinds.progress(new IllegalStateException(refused)))
        .isEqualTo(Progress.TURNED_AWAY);

    refused.addSuppressed(new IllegalStateException("says nothing"));
    assertThat(FailureKinds.progress(refused)).isEqualTo(Progress.TURNED_AWAY);

    refused.getSuppressed()[0].addSuppressed(new SocketTimeoutException());
    assertThat(FailureKinds.progress(new IllegalStateException(refused)))
        .isEqualTo(Progress.UNCERTAIN);
  }

  @Test
  void theLeastCertainCauseWins() {
    assertThat(FailureKinds.progress(new WebException(409).initCause(new SocketTimeoutException())))
        .isEqualTo(Progress.UNCERTAIN);
    assertThat(FailureKinds.progress(new WebException(504).initCause(new ConnectException())))
        .isEqualTo(Progress.UNCERTAIN);
    assertThat(FailureKinds.progress(new WebException(404).initCause(new WebException(429))))
        .isEqualTo(Progress.TURNED_AWAY);
  }

  @Test
  void aToolsOwnWordsAreNotTakenForAStatus() {
    assertThat(
            FailureKinds.progress(
                new IllegalStateException("No note 'Unexpected status code: 429'")))
        .isEqualTo(Progress.UNRECOGNIZED);
  }

  @Test
  void aCircularChainEnds() {
    Exception first = new Exception();
    first.initCause(new Exception(first));
    first.addSuppressed(first.getCause());

    assertThat(FailureKinds.of(first)).isEqualTo(FailureKind.STATE);
    assertThat(FailureKinds.progress(first)).isEqualTo(Progress.UNRECOGNIZED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          429; Retry-After: 2                            | PT2S
          {"retry_after": 1.5}                           | PT1.5S
          Please retry after 3 minutes                   | PT3M
          retryAfter=250ms                               | PT0.25S
          Retry-After: Mon, 05 Jan 2026 10:00:30 GMT     | PT30S
          Retry-After: Mon, 05 Jan 2026 09:00:00 GMT     | PT0S
          Retry-After: Mon Jan  5 10:00:30 2026          | PT30S
          [Retry-After:"1", retry-after-ms:"250"]        | PT0.25S
          retry after 2026-02-01                         |
          try again soon                                 |
          """)
  void retryAfterIsReadFromText(String text, Duration expected) {
    assertThat(RetryAfter.of(null, text, CLOCK)).isEqualTo(Optional.ofNullable(expected));
  }

  @Test
  void retryAfterIsReadFromAClientsHeaders() {
    assertThat(RetryAfter.of(new WebException(429), "", CLOCK)).contains(Duration.ofSeconds(7));
  }
}
