package dev.repairscope.properties;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.properties.Breach.Promise;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The five promises, over random tools, faults, policies and modes, with a hostile repair model.
 */
class PromisesTest {
  @ParameterizedTest
  @EnumSource(Promise.class)
  void thePromiseHoldsInEveryRandomRun(Promise promise) {
    assertThat(Sweep.unexplained(promise)).isEmpty();
  }

  /** Without this, the promises could hold because nothing was ever tried. */
  @Test
  void theRandomRunsReachEverySituation() {
    assertThat(Sweep.neverReached(Coverage.situations())).isEmpty();
  }

  @Test
  void aSeedAlwaysGivesTheSameRun() {
    for (long seed = 0; seed < 50; seed++) {
      Scenario scenario = Scenario.of(seed);
      assertThat(Conversation.throughRepairScope(scenario).steps)
          .as(scenario.toString())
          .isEqualTo(Conversation.throughRepairScope(scenario).steps);
    }
  }
}
