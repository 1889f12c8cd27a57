package dev.repairscope.properties;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The same random agent meets the same faults on stock LangChain4j and through RepairScope. */
class DifferentialTest {
  @Test
  void bothDoTheSameUnlessANamedDifferenceApplies() {
    assertThat(Sweep.unexplained(Divergence.class)).isEmpty();
  }
}
