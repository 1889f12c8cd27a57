package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.exception.HttpException;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A tool's own exception usually means no, but not when it shows that an answer was lost or
 * unreadable.
 */
class OwnErrorsTest {
  private static final String ATOMIC = "effect: write, key: id, atomic: true";

  private static int runsOfAResentWrite(String settings, String argument, FakeTool.Body body) {
    Rig rig = new Rig("tools: {pay: {max-tier: keep, %s}}".formatted(settings));
    FakeTool pay = rig.tool("pay", "id", "when").does(body);
    String arguments = "{`id`:`A-1`,`when`:`" + argument + "`}";
    rig.agent.calls("pay", arguments).calls("pay", arguments);
    rig.ask("Pay");
    assertThat(rig.time.waits).isEmpty();
    return pay.runs.size();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Payment failed: java.net.SocketTimeoutException | 1
      Payment failed: Read timed out                  | 1
      Payment failed: Connection reset                | 1
      Bank answered 502 Bad Gateway                   | 1
      HTTP 504                                        | 1
      Transfer failed with status=500, body={}        | 1
      Payment failed: 503                             | 1
      Your session timed out; log in again            | 2
      The timeout must be positive                    | 2
      Error: 500 euros are over the limit             | 2
      Error: 500.00 is over the limit                 | 2
      No order 502                                    | 2
      HTTP 409                                        | 2
      """)
  void wordsOfALostAnswerKeepAWriteFromRunningAgain(String words, int runs) {
    for (String settings : List.of("", ATOMIC)) {
      assertThat(
              runsOfAResentWrite(
                  settings,
                  "now",
                  arguments -> {
                    throw new IllegalStateException(words);
                  }))
          .isEqualTo(runs);
    }
    assertThat(runsOfAResentWrite(ATOMIC + ", failures: [{result: .}]", "now", arguments -> words))
        .isEqualTo(runs);
  }

  @Test
  void aCauseSaysMoreThanTheWordsAroundIt() {
    assertThat(
            runsOfAResentWrite(
                ATOMIC,
                "now",
                arguments -> {
                  throw new IllegalStateException(
                      "Gateway timeout or refusal", new HttpException(409, ""));
                }))
        .isEqualTo(2);
  }

  static Stream<Function<String, ?>> parsers() {
    return Stream.of(
        Integer::valueOf,
        Double::valueOf,
        BigDecimal::new,
        LocalDate::parse,
        Instant::parse,
        UUID::fromString,
        DayOfWeek::valueOf);
  }

  @ParameterizedTest
  @MethodSource("parsers")
  void aParserThatFailsOnAReplyLeavesTheOutcomeUnknownAndOnAnArgumentDoesNot(
      Function<String, ?> parser) {
    for (String settings : List.of("", ATOMIC)) {
      FakeTool.Body body = arguments -> parser.apply("soon").toString();

      assertThat(runsOfAResentWrite(settings, "today", body)).isOne();
      assertThat(runsOfAResentWrite(settings, "soon", body)).isEqualTo(2);
    }
  }
}
