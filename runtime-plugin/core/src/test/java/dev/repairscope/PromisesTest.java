package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.RepairEvent.Refused;
import dev.repairscope.RepairEvent.Repaired;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/**
 * The five promises, over random tools, faults, policies and modes, with a hostile repair model.
 */
class PromisesTest {
  @Provide
  Arbitrary<Long> seeds() {
    return Arbitraries.longs().withoutEdgeCases();
  }

  @Property(tries = 60, seed = "1")
  void aHealthyCallIsUntouched(@ForAll("seeds") long seed) {
    RandomRun covered = RandomRun.healthy(seed);
    RandomRun stock = RandomRun.healthy(seed);
    stock.rig.stock();

    assertThat(covered.play()).isNull();
    assertThat(stock.play()).isNull();

    assertThat(covered.rig.agent.requests()).isEqualTo(stock.rig.agent.requests());
    assertThat(covered.rig.memory.messages()).isEqualTo(stock.rig.memory.messages());
    assertThat(covered.toolEvents).isEqualTo(stock.toolEvents);
    assertThat(covered.executions).isEqualTo(stock.executions);
    assertThat(covered.rig.repairCalls()).isZero();
    assertThat(covered.rig.events).isEmpty();
  }

  @Property(tries = 250, seed = "2")
  void noEffectHappensTwiceAndNoneIsHidden(@ForAll("seeds") long seed) {
    RandomRun run = RandomRun.faulty(seed);
    run.play();

    List<RandomRun.Execution> writes =
        run.executions.stream().filter(RandomRun.Execution::wrote).toList();
    // The agent never asks for the same call twice, so it is not to blame for a repeat.
    assertThat(writes).extracting(RandomRun.Execution::call).doesNotHaveDuplicates();
    for (RandomRun.Execution write : writes) {
      assertThat(run.history()).as("history must tell of " + write).contains(write.call());
    }
  }

  @Property(tries = 250, seed = "3")
  void aRepairNeverExceedsItsPermission(@ForAll("seeds") long seed) {
    RandomRun run = RandomRun.faulty(seed);
    run.play();

    for (RandomRun.Execution execution : run.executions) {
      RandomRun.Settings tool = execution.tool();
      RandomRun.Asked asked = execution.during();
      Tier allowed = asked.tool().maxTier();
      if (!tool.reads()) {
        assertThat(execution.call()).doesNotContain(RandomRun.INVENTED);
      }
      if (asked.tool().frozen()) {
        assertThat(execution.account()).isEqualTo(asked.account());
      }
      if (!tool.equals(asked.tool())) {
        assertThat(allowed).isEqualTo(Tier.FULL);
        assertThat(tool.reads() || tool.name().equals(asked.tool().mayCall())).isTrue();
      } else if (!execution.call().equals(asked.call())) {
        assertThat(allowed.includes(Tier.ARG)).isTrue();
      }
      if (allowed == Tier.NONE) {
        assertThat(run.executions).filteredOn(other -> other.during().equals(asked)).hasSize(1);
      }
    }
  }

  @Property(tries = 250, seed = "4")
  void whatIsAmbiguousOrCutOffDoesNotRun(@ForAll("seeds") long seed) {
    RandomRun run = RandomRun.faulty(seed);
    run.play();

    assertThat(run.executions).noneMatch(execution -> execution.during().unusable());
    assertThat(run.executions).noneMatch(execution -> execution.call().contains(RandomRun.CUT_OFF));
  }

  @Property(tries = 250, seed = "5")
  void everyRunEndsWithinItsBudgetAndLeavesMemoryValid(@ForAll("seeds") long seed) {
    RandomRun run = RandomRun.faulty(seed);
    Throwable thrown = run.play();

    assertThat(thrown == null || (run.failsWhenExhausted && thrown instanceof RunFailedException))
        .as("thrown: %s", thrown)
        .isTrue();
    assertThat(run.rig.repairCalls())
        .isLessThanOrEqualTo(run.repairCalls)
        .isEqualTo(run.rig.report().repairCalls());
    assertThat(run.rig.time.waits.stream().reduce(Duration.ZERO, Duration::plus))
        .isLessThan(RandomRun.TIME);
    assertThat(run.rig.reports).hasSize(1);
    run.rig.assertMemoryIsValid();
  }

  /** Without this, the properties above could hold because nothing was ever tried. */
  @Test
  void theRandomRunsReachEveryTierAndEveryKindOfRefusal() {
    List<RepairEvent> events = new ArrayList<>();
    for (long seed = 0; seed < 250; seed++) {
      RandomRun run = RandomRun.faulty(seed);
      run.play();
      events.addAll(run.rig.events);
    }

    assertThat(events)
        .filteredOn(Repaired.class::isInstance)
        .extracting("used")
        .contains(Tier.KEEP, Tier.ARG, Tier.FULL);
    assertThat(
            events.stream()
                .filter(Refused.class::isInstance)
                .map(RepairEvent::reason)
                .collect(Collectors.joining()))
        .contains(
            "frozen",
            "not grounded",
            "not repeated",
            "not a tool that",
            "cap of",
            "cut off",
            "time budget");
  }
}
