package dev.repairscope.examples;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OrderPipelineTest {
  @Test
  void eachOrderIsChargedOnce() {
    assertThat(Printed.by(() -> OrderPipeline.main(new String[0])))
        .containsSubsequence(
            "Refused ship: charge is not a tool that this repair may call",
            "Repaired ship",
            "COMPLETED: Order A-17 is paid (59.97 euros) and on its way as parcel-9.",
            "To reconcile: charge",
            "OUTCOME_UNKNOWN",
            "Charges made: {A-17=1, B-18=1}");
  }
}
