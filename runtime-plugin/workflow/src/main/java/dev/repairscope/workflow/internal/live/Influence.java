package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Action;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows what a model changed through the rest of a run. An edit of a lookup's arguments leaves
 * the payment step as it was, yet decides what is paid; so each call that uses the result answers
 * to its tool's {@code frozen} and {@code grounded}. After a new plan, every call does.
 */
final class Influence {
  private final BitSet reached = new BitSet();

  /** The later passes of a loop hold their items as constants, so they are known by name. */
  private final Set<String> loopItems = new HashSet<>();

  private @Nullable TreeNode author;
  private boolean replanned;
  private int followed;

  /** Notes that the state's next step has succeeded with arguments from this repair. */
  void edited(State state, TreeNode repair) {
    reached.set(state.finished().size());
    author = repair;
  }

  void replanned(TreeNode repair) {
    replanned = true;
    author = repair;
  }

  /** Whether a model has changed an argument or the plan. */
  boolean hasBegun() {
    return author != null;
  }

  /** The latest repair, if the state's next step uses anything that a model changed. */
  @Nullable TreeNode over(State state) {
    if (author == null || replanned) {
      return author;
    }
    for (; followed < state.finished().size(); followed++) {
      State.Finished step = state.finished().get(followed);
      if (anyReached(step.sources().values().stream())) {
        reached.set(followed);
      }
      if (step.step().action() instanceof Action.ForEach loop
          && (reached.get(followed) || loopItems.contains(loop.item()))) {
        loopItems.add(loop.item());
        reached.set(followed);
      }
    }
    return anyReached(state.next().inputs().stream().map(state::producer)) ? author : null;
  }

  private boolean anyReached(Stream<Integer> positions) {
    return positions.anyMatch(position -> position >= 0 && reached.get(position));
  }
}
