package dev.repairscope.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
  private static final List<String> KNOWN = List.of("max-tier", "max-wait", "arg", "timeout");

  @ParameterizedTest
  @CsvSource({
    "max-teir, max-tier",
    "MAX_WAIT, max-wait",
    "tier, max-tier",
    "agr, arg",
    "timeout-ms, timeout",
    "retries,",
    "x,",
    "'',"
  })
  void onlyANearWordIsSuggested(String typed, String expected) {
    assertThat(Spelling.nearest(typed, KNOWN).orElse(null)).isEqualTo(expected);
  }
}
