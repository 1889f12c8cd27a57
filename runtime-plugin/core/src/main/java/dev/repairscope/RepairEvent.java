package dev.repairscope;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decision about a call, with its reason. Immutable. Later releases may add kinds. */
public sealed interface RepairEvent {
  /** The call that the decision concerns. */
  Subject subject();

  /** Why, in words for a person, with credentials masked. */
  String reason();

  /**
   * A call and its place.
   *
   * @param run the {@link RunReport#id} of its run
   * @param node its id in the run's {@link CallingTree}
   */
  record Subject(String run, int node, ToolCall call) {}

  /** What the model {@code sent} was rewritten into the one call that it can have meant. */
  record Normalized(Subject subject, ToolCall sent, String reason) implements RepairEvent {}

  /**
   * An attempt failed.
   *
   * @param error what the tool threw, unmasked; null if it threw nothing
   */
  record Failed(Subject subject, FailureKind kind, @Nullable Throwable error, String reason)
      implements RepairEvent {}

  /** A repair at this tier began. */
  record Started(Subject subject, Tier tier, String reason) implements RepairEvent {}

  /** These nodes of the tree were shown to the repair model. */
  record RegionSelected(Subject subject, List<Integer> nodes, String reason)
      implements RepairEvent {
    public RegionSelected {
      nodes = List.copyOf(nodes);
    }
  }

  /** A repair at this tier, or what its model proposed, was not allowed to go on. */
  record Refused(Subject subject, Tier tier, String reason) implements RepairEvent {}

  /**
   * A failed call succeeded in the end.
   *
   * @param ran the call that succeeded
   * @param granted the highest tier that was opened for it
   * @param used the highest tier that what really ran needed
   */
  record Repaired(
      Subject subject, ToolCall ran, Tier granted, Tier used, Tokens tokens, String reason)
      implements RepairEvent {}

  /**
   * A failure was left to the agent, or ended the run.
   *
   * @param granted the highest tier that was opened for it
   * @param used the highest tier that what really ran needed
   */
  record Unrepaired(Subject subject, Tier granted, Tier used, Tokens tokens, String reason)
      implements RepairEvent {}

  /** A call was answered with a notice instead of running. */
  record Withheld(Subject subject, String reason) implements RepairEvent {}

  /**
   * In {@code observe} mode, what would have been done.
   *
   * @param tier where a repair would have started; {@link Tier#NONE} for anything but a repair
   */
  record Observed(Subject subject, Tier tier, String reason) implements RepairEvent {}

  /**
   * A group of peers decided on one output, or on the peer that gave it.
   *
   * @param score the output's, from 0 to 1; null if it has none
   * @param tokens what the review or the correction cost
   */
  record PeerJudged(
      Subject subject,
      String peer,
      Verdict verdict,
      @Nullable Double score,
      Tokens tokens,
      String reason)
      implements RepairEvent {
    /** What was decided. The last three are a peer's new state. */
    public enum Verdict {
      ACCEPTED,
      /** A review was due, but none could be had. */
      UNREVIEWED,
      REJECTED,
      CORRECTED,
      NORMAL,
      WATCHED,
      ISOLATED
    }
  }
}
