package dev.repairscope.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repairscope.testing.ReferenceServers;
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

  @Test
  void theCodingAssistantKeepsAFinishedFileAndHasItsEditMended() {
    assumeTrue(ReferenceServers.find().isPresent(), ReferenceServers.MISSING);

    assertThat(Printed.by(() -> CodingAssistant.main(NO_ARGUMENTS)))
        .containsSubsequence(
            "Refused write_file",
            "sealed",
            "Repaired edit_file",
            "app.yaml: [port: 9090]",
            "pool.yaml: [size: 25, workers: 6]");
  }
}
