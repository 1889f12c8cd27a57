package dev.repairscope.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class ThreeAgentsTest {
  @Test
  void theBadAgentIsCorrectedIsolatedAndBroughtBack() {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      ThreeAgents.main(new String[0]);
    } finally {
      System.setOut(console);
    }

    assertThat(printed.toString(StandardCharsets.UTF_8))
        .containsSubsequence(
            "(bob goes bad)",
            "bob's answer failed review and was taken over by",
            "bob is WATCHED",
            "bob is ISOLATED",
            "(bob recovers)",
            "bob is WATCHED",
            "bob is NORMAL",
            "90 of 90 answers were right, and bob is NORMAL.")
        .doesNotContain("ada is", "cy is");
  }
}
