package dev.repairscope.internal.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.ErrorEstimator.Estimate;
import dev.repairscope.ErrorEstimator.Score;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RepairRegionTest {
  private static final ErrorEstimator BLAME = new BlameEstimator();
  private final Runs run = new Runs("Put two mugs on the desk.");

  private List<Integer> region(int failed) {
    return ids(RepairRegion.select(run.tree(), failed, BLAME, "wm-sar", 20, 4000));
  }

  private static List<Integer> ids(List<Node> nodes) {
    return nodes.stream().map(Node::id).toList();
  }

  private void wander(int shelves) {
    for (int shelf = 1; shelf <= shelves; shelf++) {
      run.call("goTo", "{'place':'shelf " + shelf + "'}", "On it you see nothing.");
    }
  }

  @Example
  void holdsThePreconditionThatSharesNoValueWithTheFailedCall() {
    int took = run.call("take", "{'object':'mug 1'}", "You pick up the mug 1.");
    wander(12);
    int saw = run.call("goTo", "{'place':'table 1'}", "On it you see a mug 2.");
    int failed = run.failure("take", "{'object':'mug 2'}", "Nothing happens.");

    assertThat(region(failed)).contains(took, saw, failed).hasSizeLessThan(6);
  }

  @Example
  void followsDataFlowTwoHopsBackThroughFiftyThousandNodesAndStaysSmall() {
    int user = run.call("findUser", "{}", "{'user':'mia_li_3668'}");
    int order = run.call("listOrders", "{'user':'mia_li_3668'}", "['W2378156']");
    wander(25_000);
    int failed = run.failure("cancel", "{'order':'W2378156'}", "Not your order.");

    assertThat(region(failed)).contains(user, order, failed).hasSizeLessThan(7);
  }

  @Example
  void weighsEarlierFailuresAndEmptyResults() {
    int plain = run.call("search", "{'page':0}", "a mug");
    int empty = run.call("search", "{'page':1}", "[ ]");
    int failure = run.failure("search", "{'page':2}", "Rate limited.");
    run.call("search", "{'page':3}", "a lamp");
    int failed = run.failure("buy", "{}", "No.");

    assertThat(region(failed)).contains(empty, failure).doesNotContain(plain);
  }

  @Example
  void showsThatTheCallWasTriedBeforeWithoutLosingWhatCameFirst() {
    int before = run.call("press", "{'pedal':'a'}", "Pressed.");
    run.call("press", "{'pedal':'b'}", "Pressed.");
    List<Integer> tries =
        IntStream.range(0, 4).mapToObj(i -> run.failure("start", "{}", "No.")).toList();

    assertThat(region(tries.get(3))).contains(before).containsAll(tries);
  }

  @Example
  void aRefusalThatNoRuleCaughtDoesNotHideTheToolsLastSuccess() {
    int took = run.call("take", "{'object':'pen 1'}", "You pick up the pen 1.");
    run.call("take", "{'object':'cup 1'}", "Nothing happens.");
    wander(6);

    assertThat(region(run.failure("put", "{}", "Nothing happens."))).contains(took);
  }

  @Example
  void worksOnATreeThatHasLostItsOldestNodes() {
    wander(5);
    int saw = run.call("look", "{}", "You see a mug 2.");
    int failed = run.failure("take", "{'object':'mug 2'}", "Nothing happens.");
    CallingTree whole = run.tree();
    CallingTree tail = new CallingTree(whole.nodes().subList(5, failed + 1), whole.edges());

    for (String selector : RepairRegion.SELECTORS) {
      assertThat(ids(RepairRegion.select(tail, failed, BLAME, selector, 3, 4000)))
          .contains(saw, failed);
    }
  }

  @Example
  void anotherEstimatorDecidesWhatIsSuspect() {
    int first = run.call("look", "{}", "A room.");
    wander(40);
    int failed = run.failure("take", "{}", "Nothing happens.");
    ErrorEstimator blamesFirst =
        (tree, id) ->
            new Estimate(
                tree.nodes().stream().map(n -> new Score(n.id() == first ? 1 : 0, 0)).toList(), 1);

    assertThat(ids(RepairRegion.select(run.tree(), failed, blamesFirst, "wm-sar", 20, 4000)))
        .containsExactly(first, failed);
  }

  @Example
  void refusesAnUnknownSelectorAndAnEstimateThatDoesNotFit() {
    int failed = run.failure("take", "{}", "Nothing happens.");
    ErrorEstimator none = (tree, id) -> new Estimate(List.of(), 1);

    assertThatThrownBy(() -> RepairRegion.select(run.tree(), failed, BLAME, "best", 20, 4000))
        .hasMessageContainingAll("best", "wm-sar");
    assertThatThrownBy(() -> RepairRegion.select(run.tree(), failed, none, "wm-sar", 20, 4000))
        .hasMessageContaining("0 scores for 3 nodes");
    assertThatThrownBy(() -> new Score(Double.NaN, 0)).hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> new Estimate(List.of(), 0)).hasMessageContaining("positive");
  }

  @Property(seed = "1", tries = 200)
  void everySelectorKeepsTheContract(
      @ForAll @IntRange(max = 40) int calls,
      @ForAll @IntRange(min = 1, max = 20) int maxNodes,
      @ForAll @IntRange(min = 1, max = 2000) int maxTokens,
      @ForAll long seed) {
    Random random = new Random(seed);
    Runs run = new Runs("Fetch box 1.");
    for (int i = 0; i < calls; i++) {
      run.turn(random.nextInt(4) == 0 ? "Thinking of box " + random.nextInt(9) : "");
      run.call(
          "tool" + random.nextInt(5),
          "{'item':'box " + random.nextInt(9) + "'}",
          "box " + random.nextInt(9) + " word".repeat(random.nextInt(8) == 0 ? 900 : 2),
          random.nextInt(5) == 0 ? Status.FAILED : Status.SUCCEEDED);
    }
    int failed = run.failure("put", "{'a':'box 1','b':'box 2'}", "Nothing happens.");
    CallingTree tree = run.tree();
    List<Node> essential =
        tree.nodes().stream()
            .filter(
                node ->
                    node.id() == failed
                        || tree.edges().contains(new Edge(node.id(), failed, EdgeType.DATA_FLOW)))
            .toList();

    for (String selector : RepairRegion.SELECTORS) {
      List<Node> region = RepairRegion.select(tree, failed, BLAME, selector, maxNodes, maxTokens);

      assertThat(ids(region)).contains(failed).isSorted().doesNotHaveDuplicates();
      assertThat(region)
          .allMatch(node -> !node.output().isEmpty())
          .isEqualTo(RepairRegion.select(tree, failed, BLAME, selector, maxNodes, maxTokens));
      if (essential.size() <= maxNodes && tokens(essential) <= maxTokens) {
        assertThat(region).containsAll(essential);
      }
      if (selector.equals("whole-graph")) {
        assertThat(region)
            .isEqualTo(tree.nodes().stream().filter(n -> !n.output().isEmpty()).toList());
      } else if (region.size() > 1) {
        assertThat(region).hasSizeLessThanOrEqualTo(maxNodes);
        assertThat(tokens(region)).isLessThanOrEqualTo(maxTokens);
      }
    }
  }

  private static int tokens(List<Node> nodes) {
    return nodes.stream().mapToInt(RepairRegion::tokens).sum();
  }
}
