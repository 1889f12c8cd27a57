package dev.repairscope.internal.repair;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Execution;
import dev.repairscope.internal.policy.FailureRule;
import dev.repairscope.internal.repair.Refusal.Reach;
import dev.repairscope.internal.tree.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The course of one call's repair so far. Its steps follow one another, so it needs no lock. */
final class Repair implements Origin {
  private final CallSite site;
  private final Allowance allowance;
  private final Attempt first;
  private final Step parent;
  private final ToolExecutionRequest request;
  private final Map<Rung, Integer> attemptsMade = new HashMap<>();
  private final Set<Rung> closed = new HashSet<>();
  private final Set<FailureRule> remediesUsed;
  private final List<Repair> asides;
  private final List<Attempt> attempts = new ArrayList<>();
  private final List<Refusal> refusals = new ArrayList<>();
  private Tier granted = Tier.NONE;
  private @Nullable Step editor;
  private @Nullable Consumer<RepairEvent.Unrepaired> successor;

  Repair(CallSite site, Attempt first) {
    this(
        site,
        new Allowance(site.agent(), site.host()),
        first,
        site.turn(),
        site.request(),
        new HashSet<>(),
        new ArrayList<>());
  }

  private Repair(
      CallSite site,
      Allowance allowance,
      Attempt first,
      Step parent,
      ToolExecutionRequest request,
      Set<FailureRule> remediesUsed,
      List<Repair> asides) {
    this.site = site;
    this.allowance = allowance;
    this.first = first;
    this.parent = parent;
    this.request = request;
    this.remediesUsed = remediesUsed;
    this.asides = asides;
    attempts.add(first);
  }

  /** Who wrote a call. Only what a person wrote may pass the barrier. */
  enum Author {
    PERSON,
    RUNTIME
  }

  @Override
  public CallSite site() {
    return site;
  }

  /** Leaves it to {@code successor} to say that the call stayed failed, as it may try more. */
  void handOver(Consumer<RepairEvent.Unrepaired> successor) {
    this.successor = successor;
  }

  void giveUp(RepairEvent.Unrepaired verdict) {
    if (successor == null) {
      site.run().emit(verdict);
    } else {
      successor.accept(verdict);
    }
  }

  Allowance allowance() {
    return allowance;
  }

  @Override
  public Call original() {
    return first.call();
  }

  Attempt latest() {
    return attempts.get(attempts.size() - 1);
  }

  /** The latest call of the tool that failed, as opposed to its fallback. */
  Call lastCallOfTool() {
    return attempts.stream()
        .map(Attempt::call)
        .filter(this::concerns)
        .reduce(original(), (before, after) -> after);
  }

  @Override
  public List<Attempt> attempts() {
    return attempts;
  }

  /** The other calls that were run on the agent's behalf, in the order they ran. */
  List<Repair> asides() {
    return asides;
  }

  Set<FailureRule> remediesUsed() {
    return remediesUsed;
  }

  Step parent() {
    return parent;
  }

  Subject subject() {
    return site.subject(first.step(), original());
  }

  /** Whether the policy allows this tier, where {@code byDefault} holds if it sets no max-tier. */
  boolean permits(Tier tier, boolean byDefault) {
    Tier max = policy().maxTier();
    return max == null ? byDefault : max.includes(tier);
  }

  /** Whether an attempt may have had its effect, after which only the very same call is safe. */
  boolean isInDoubt() {
    return latest() instanceof Failed
        && attempts.stream()
            .anyMatch(attempt -> attempt instanceof Failed failed && failed.hasUnknownOutcome());
  }

  /** Stops the repair that made this call, if the call left things in a state nobody knows. */
  void requireSafeToGoOn() {
    if (isInDoubt() || (latest() instanceof Failed failed && failed.kind() == FailureKind.FATAL)) {
      throw new Refusal(
          Reach.LADDER, "its call of " + original().tool().name() + " failed beyond repair");
    }
  }

  boolean isOpen(Rung rung) {
    return !closed.contains(rung);
  }

  int attemptsAt(Rung rung) {
    return attemptsMade.getOrDefault(rung, 0);
  }

  void countAttempt(Rung rung) {
    attemptsMade.merge(rung, 1, Integer::sum);
  }

  /** Announces that nothing stands in the way of an attempt at this tier. */
  void start(Tier tier, String reason) {
    granted = granted.includes(tier) ? granted : tier;
    site.run().emit(new RepairEvent.Started(subject(), tier, reason));
  }

  void refuse(Rung rung, Refusal refusal) {
    refusals.add(refusal);
    if (refusal.reach() != Reach.ATTEMPT) {
      closed.add(rung);
    }
    String reason = site.engine().masker().error(refusal.reason());
    site.run().emit(new RepairEvent.Refused(subject(), rung.tier(), reason));
  }

  Optional<Refusal> lastRefusal() {
    return refusals.stream().reduce((before, after) -> after);
  }

  /** The first limit that stopped a rung. */
  Optional<String> limitReached() {
    return refusals.stream()
        .filter(refusal -> refusal.reach() == Reach.LIMIT)
        .map(Refusal::reason)
        .findFirst();
  }

  Tier granted() {
    return granted;
  }

  /** Runs the failed tool again, or its fallback in its place. */
  CompletableFuture<Attempt> runAgain(Call call, Step cause, Author author) {
    if (editor == null && concerns(call) && !call.key().equals(original().key())) {
      editor = cause;
    }
    return execute(call, cause, latest(), request, author, attempts::add);
  }

  /** The repair that first ran the tool with other arguments, if one did. */
  Optional<Step> editor() {
    return Optional.ofNullable(editor);
  }

  /** Runs another call, which is itself retried and remedied as its own policy allows. */
  CompletableFuture<Repair> runAside(Call call, Step cause, Author author) {
    String id = request.id() == null ? null : request.id() + "-repair-" + (asides.size() + 1);
    ToolExecutionRequest as = ToolExecutionRequest.builder().id(id).build();
    Consumer<Attempt> ended =
        attempt ->
            asides.add(new Repair(site, allowance, attempt, cause, as, remediesUsed, asides));
    return execute(call, cause, null, as, author, ended)
        .thenCompose(attempt -> Ladder.WITHOUT_MODEL.climb(asides.get(asides.size() - 1)))
        .thenApply(
            aside -> {
              // Its own remedies ran before it did.
              asides.remove(aside);
              asides.add(aside);
              return aside;
            });
  }

  private CompletableFuture<Attempt> execute(
      Call call,
      Step cause,
      @Nullable Attempt previous,
      ToolExecutionRequest as,
      Author author,
      Consumer<Attempt> ended) {
    if (site.run().isAbandoned()) {
      throw new Refusal(Reach.LADDER, "the run has ended");
    }
    return Execution.forRepair(
            site, call, as, author == Author.PERSON, () -> site.begin(call, cause, previous), ended)
        .orElseThrow(() -> Permission.barrier(call));
  }
}
