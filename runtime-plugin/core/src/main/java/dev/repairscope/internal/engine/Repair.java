package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.effect.Intent;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.FailureRule;
import dev.repairscope.internal.policy.TierOrder;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.tree.TreeNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The course of one call so far: its attempts, and the rungs that were taken. A call that a repair
 * runs first is a prerequisite, and has a course of its own. Its steps follow one another, so it
 * needs no lock.
 */
final class Repair {
  private final Screen screen;
  private final AgentCall agentCall;
  private final Call original;
  private final @Nullable Repair parent;
  private final TreeNode author;
  private final int number;
  private final Author by;
  private final PlannedCall.@Nullable Terms terms;
  private final List<Attempt> allAttempts;
  private final List<FailureRule> remediesUsed;
  private final List<Repair> prerequisites;
  private final List<Attempt> attempts = new ArrayList<>(1);
  private final List<Rung> taken = new ArrayList<>(0);
  private final List<Rung> closed = new ArrayList<>(0);
  private final List<Refusal> refusals = new ArrayList<>(0);
  private Plan plan = new Plan();
  private TreeNode cause;
  private Tier granted = Tier.NONE;
  private Tokens tokens = TokenSums.NONE;
  private @Nullable Repair openPrerequisite;
  private @Nullable Reply reply;
  private @Nullable TreeNode editor;
  private @Nullable Doubt doubt;
  private Verification.@Nullable Check check;
  private boolean approved;
  private int opened;

  /** {@code terms} are given for a call of a workflow. */
  Repair(AgentCall agentCall, Screen screen, PlannedCall.@Nullable Terms terms) {
    this(
        agentCall,
        screen,
        agentCall.call(),
        terms == null ? Author.AGENT : terms.author(),
        terms,
        null);
  }

  private Repair(
      AgentCall agentCall,
      Screen screen,
      Call original,
      Author by,
      PlannedCall.@Nullable Terms terms,
      @Nullable Repair parent) {
    this.screen = screen;
    this.by = by;
    this.terms = terms;
    this.allAttempts = parent == null ? new ArrayList<>(0) : parent.allAttempts;
    this.agentCall = agentCall;
    this.original = original;
    this.parent = parent;
    this.author = parent == null ? agentCall.turn() : parent.cause;
    this.cause = author;
    this.remediesUsed = parent == null ? new ArrayList<>(0) : parent.remediesUsed;
    this.prerequisites = parent == null ? new ArrayList<>(0) : parent.prerequisites;
    this.number = parent == null ? 0 : ++parent.root().opened;
  }

  AgentCall agentCall() {
    return agentCall;
  }

  Agent agent() {
    return agentCall.agent();
  }

  Run run() {
    return agentCall.run();
  }

  Screen screen() {
    return screen;
  }

  Masker masker() {
    return agentCall.engine().masker();
  }

  /** The call as it was first made. */
  Call original() {
    return original;
  }

  ToolPolicy policy() {
    return original.tool().policy();
  }

  /** 0 for the agent's own call, and from 1 for its prerequisites. */
  int number() {
    return number;
  }

  Subject subject() {
    return agentCall.subject(attempts.get(0).node(), original);
  }

  /**
   * What a model may do for this call. Our own check's message lists other parameters too, so it
   * names none.
   */
  Permit permit() {
    return new Permit(
        original,
        attempts.stream()
            .filter(attempt -> attempt instanceof Attempt.Failed && attempt.call().fits())
            .<Supplier<String>>map(attempt -> attempt::text)
            .toList());
  }

  /** Whether this is a call of the same tool, as opposed to its fallback or a prerequisite. */
  boolean concerns(Call call) {
    return call.tool().name().equals(original.tool().name());
  }

  List<Attempt> attempts() {
    return attempts;
  }

  boolean hasRun() {
    return !attempts.isEmpty();
  }

  boolean isHealthy() {
    return attempts.size() == 1 && latest() instanceof Attempt.Succeeded;
  }

  Attempt latest() {
    return attempts.get(attempts.size() - 1);
  }

  Call lastCallOfTool() {
    return attempts.stream()
        .map(Attempt::call)
        .filter(this::concerns)
        .reduce(original, (before, after) -> after);
  }

  /** The other calls that were run on the agent's behalf, in the order in which they last ran. */
  List<Repair> prerequisites() {
    return prerequisites;
  }

  List<FailureRule> remediesUsed() {
    return remediesUsed;
  }

  /** Whether an attempt may have had its effect, after which only the very same call is safe. */
  boolean isInDoubt() {
    return hasRun()
        && latest() instanceof Attempt.Failed
        && attempts.stream()
            .anyMatch(
                attempt -> attempt instanceof Attempt.Failed failed && failed.hasUnknownOutcome());
  }

  /**
   * Notes that the latest attempt, whose outcome was unknown, has been found to have had no effect.
   */
  void ruleOut() {
    attempts.set(attempts.size() - 1, ((Attempt.Failed) latest()).withoutEffect());
  }

  Optional<Doubt> doubt() {
    return Optional.ofNullable(doubt);
  }

  void doubts(Doubt latest) {
    doubt = latest;
  }

  /** Whether it belongs to a workflow, whose loops have bounds of their own. */
  boolean isPlanned() {
    return terms != null;
  }

  /** What a workflow says about this very call. Its prerequisites have none. */
  Optional<PlannedCall.Terms> terms() {
    return Optional.ofNullable(parent == null ? terms : null);
  }

  /** For a workflow's call, its own attempts and those of its prerequisites, in order. */
  List<Attempt> allAttempts() {
    return allAttempts;
  }

  /** Whoever asked for the call first. */
  Author by() {
    return by;
  }

  /** Whether the approver has just agreed to the agent's own call. */
  boolean isApproved() {
    return approved;
  }

  void approved() {
    approved = true;
  }

  Intent intent(Call call) {
    return agentCall.intent(call, original.tool());
  }

  /** The innermost repair that is still open: this one, or that of a prerequisite. */
  Repair current() {
    return openPrerequisite == null ? this : openPrerequisite.current();
  }

  Plan plan() {
    return plan;
  }

  void follow(Plan next) {
    plan = next;
  }

  /** Uses up one attempt of a rung, and follows its plan. */
  void take(Rung rung) {
    taken.add(rung);
    cause = author;
    plan = rung.plan(this, (Attempt.Failed) latest());
  }

  boolean isOpen(Rung rung) {
    return !closed.contains(rung);
  }

  int attemptsAt(Rung rung) {
    return Collections.frequency(taken, rung);
  }

  /** Has another call run before this one's plan goes on, with retries and remedies of its own. */
  void openPrerequisite(Call call, Author by) {
    if (by == Author.REPAIR) {
      run().budget().protect(policy().full().protectCalls());
    }
    openPrerequisite = new Repair(agentCall, screen, call, by, terms, this);
    openPrerequisite.plan.then(new Move.Execute(call, by));
  }

  /** Has the read of a verification run before this one's plan goes on. */
  void openCheck(Call read, Instant now, boolean writeIsRunning) {
    openPrerequisite(read, Author.REMEDY);
    check = new Verification.Check(Objects.requireNonNull(openPrerequisite), now, writeIsRunning);
  }

  Verification.Check check() {
    return Objects.requireNonNull(check);
  }

  boolean isCheck() {
    return parent != null && parent.check != null && parent.check.read().equals(this);
  }

  private Repair root() {
    return parent == null ? this : parent.root();
  }

  /** Ends a prerequisite. Throws a {@link Refusal} for its parent if that must not go on. */
  void close() {
    Objects.requireNonNull(parent).openPrerequisite = null;
    if (!hasRun()) {
      throw lastRefusal().orElseThrow();
    }
    if (isCheck()) {
      return;
    }
    // Its own remedies ran before it last did.
    prerequisites.remove(this);
    prerequisites.add(this);
    if (isInDoubt()
        || (latest() instanceof Attempt.Failed failed && failed.kind() == FailureKind.FATAL)) {
      throw new Refusal(
          Refusal.Reach.LADDER, "its call of " + original.tool().name() + " failed beyond repair");
    }
  }

  /** How the prerequisite that was closed last ended. */
  Attempt lastPrerequisite() {
    return prerequisites.get(prerequisites.size() - 1).latest();
  }

  void add(Attempt attempt) {
    if (parent != null && attempts.isEmpty() && !isCheck()) {
      prerequisites.add(this);
    }
    if (editor == null
        && concerns(attempt.call())
        && !attempt.call().key().equals(original.key())) {
      editor = cause;
    }
    attempts.add(attempt);
    if (isPlanned()) {
      allAttempts.add(attempt);
    }
  }

  void started(Tier tier, Author by) {
    granted = TierOrder.higher(granted, tier);
    if (by == Author.REMEDY) {
      cause = run().tree().begin(NodeType.REPAIR, TreeNode.REMEDY, "", author, latest().node());
      run().tree().end(cause, Status.SUCCEEDED, "", TokenSums.NONE);
    }
  }

  /** Notes a reply of the repair model. Its node stays open until it is accepted or refused. */
  void replied(Tier tier, Reply given) {
    reply = given;
    tokens = TokenSums.of(tokens, given.tokens());
    cause = run().tree().begin(NodeType.REPAIR, tier.name(), "", author, latest().node());
  }

  Reply reply() {
    return Objects.requireNonNull(reply);
  }

  /** Ends the node of the latest reply, if it is still open. */
  void judgeReply(Status verdict) {
    if (reply != null && run().tree().isRunning(cause)) {
      run().tree().end(cause, verdict, "", reply.tokens());
    }
  }

  /** Drops the rest of the plan. */
  void refused(Refusal refusal) {
    refusals.add(refusal);
    plan = new Plan();
    if (hasRun()) {
      judgeReply(Status.FAILED);
      Rung rung = taken.get(taken.size() - 1);
      if (refusal.reach() != Refusal.Reach.ATTEMPT) {
        closed.add(rung);
      }
      plan.then(
          new Move.Announce(
              new RepairEvent.Refused(subject(), rung.tier(), masker().error(refusal.reason()))));
    }
  }

  Optional<Refusal> lastRefusal() {
    return refusals.stream().reduce((before, after) -> after);
  }

  /** The first limit that stopped a rung. */
  Optional<String> limitReached() {
    return refusals.stream()
        .filter(refusal -> refusal.reach() == Refusal.Reach.LIMIT)
        .map(Refusal::reason)
        .findFirst();
  }

  /**
   * The node under which the next attempt goes: a turn, a remedy or a reply of the repair model.
   */
  TreeNode cause() {
    return cause;
  }

  /** The highest tier that was opened. */
  Tier granted() {
    return granted;
  }

  /** What the repair model's replies have cost. */
  Tokens tokens() {
    return tokens;
  }

  /** The reply that first ran the tool with other arguments, if one did. */
  Optional<TreeNode> editor() {
    return Optional.ofNullable(editor);
  }
}
