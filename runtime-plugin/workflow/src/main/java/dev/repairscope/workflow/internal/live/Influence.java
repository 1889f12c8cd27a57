package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Refusal;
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

  private final Substitutions substitutions = new Substitutions();

  /** The finished steps that follow from a read which a model turned to something else. */
  private final BitSet diverted = new BitSet();

  /**
   * Whether a check or a condition rests on such a read, and no effect has used that read since.
   */
  private boolean decidedOnIt;

  private @Nullable TreeNode author;
  private boolean replanned;
  private int followed;

  /** Notes that the state's next step has succeeded with arguments from this repair. */
  void edited(State state, TreeNode repair, Call planned, Call ran) {
    reached.set(state.finished().size());
    diverted.set(
        state.finished().size(), substitutions.note(planned, ran) && ran.tool().seemsToRead());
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
      if (step.sources().values().stream()
          .anyMatch(source -> source >= 0 && diverted.get(source))) {
        diverted.set(followed);
        decidedOnIt |= step.step().action() instanceof Action.Check;
      }
      if (step.step().action() instanceof Action.ForEach loop
          && (reached.get(followed) || loopItems.contains(loop.item()))) {
        loopItems.add(loop.item());
        reached.set(followed);
      }
    }
    return anyReached(state.next().inputs().stream().map(state::producer)) ? author : null;
  }

  /** Refuses an effect whose guard looked at something other than what the effect is about. */
  void requireSameSubject(State state, Call effect) {
    if (replanned) {
      return;
    }
    substitutions.requireNoneReplaced(effect);
    if (over(state) == null && decidedOnIt && !substitutions.areUsedBy(effect)) {
      throw new Refusal(
          Refusal.Reach.LADDER,
          "a check before it passed on a read that a model turned to something else");
    }
    decidedOnIt = false;
  }

  private boolean anyReached(Stream<Integer> positions) {
    return positions.anyMatch(position -> position >= 0 && reached.get(position));
  }
}
