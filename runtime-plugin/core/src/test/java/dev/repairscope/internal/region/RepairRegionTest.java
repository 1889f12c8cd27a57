package dev.repairscope.internal.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.CallingTree.Node;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepairRegionTest {
  private static List<Integer> region(
      Runs run, int failed, String selector, int nodes, int tokens) {
    return RepairRegion.select(run.tree(), failed, new BlameEstimator(), selector, nodes, tokens)
        .stream()
        .map(Node::id)
        .toList();
  }

  @Test
  void holdsThePreconditionThatSharesNoValueWithTheFailedCall() {
    Runs run = new Runs("Put two mugs on the desk.");
    int took = run.call("take", "{'object':'mug 1'}", "You pick up the mug 1.");
    for (int shelf = 1; shelf <= 12; shelf++) {
      run.call("goTo", "{'place':'shelf " + shelf + "'}", "On it you see nothing.");
    }
    int saw = run.call("goTo", "{'place':'table 1'}", "On it you see a mug 2.");
    int failed = run.failure("take", "{'object':'mug 2'}", "Nothing happens.");

    assertThat(region(run, failed, "wm-sar", 20, 4000))
        .contains(took, saw, failed)
        .hasSizeLessThan(6);
    for (String selector : RepairRegion.SELECTORS) {
      assertThat(region(run, failed, selector, 3, 4000)).contains(saw, failed).isSorted();
    }
  }
}
