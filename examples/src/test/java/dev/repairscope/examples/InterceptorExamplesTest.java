package dev.repairscope.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InterceptorExamplesTest {
  private static final String[] NO_ARGUMENTS = {};

  @Test
  void theDropInTurnsAFailedRequestIntoAnAnswer() {
    assertThat(Printed.by(() -> DropIn.main(NO_ARGUMENTS)))
        .containsSubsequence(
            "Before: the request failed",
            "Normalized",
            "Repaired",
            "After: Sun in Oslo for 3 days");
  }

  @Test
  void thePaymentIsMadeOnce() {
    assertThat(Printed.by(() -> PaymentOnce.main(NO_ARGUMENTS)))
        .containsSubsequence("restarts", "Withheld pay", "the bank made: [ORD-7]");
  }

  @Test
  void aTrustedMcpReadIsRetried() {
    assertThat(Printed.by(() -> McpTools.main(NO_ARGUMENTS)))
        .containsSubsequence("Repaired notes_search", "2 notes on tax");
  }
}
