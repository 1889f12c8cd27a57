package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.PlannedCall;
import dev.repairscope.internal.engine.PlannedCall.Rungs;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Barrier;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.patch.Effects;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a workflow's call may run, and what may be tried if it fails. */
final class Gate {
  private final LiveRun live;
  private final Authorities authorities;
  private final Influence influence;

  /** The run knows a write as it ran, which an edit or a fallback may have changed. */
  private final Set<String> writesAnswered = new HashSet<>();

  Gate(LiveRun live, Authorities authorities, Influence influence) {
    this.live = live;
    this.authorities = authorities;
    this.influence = influence;
  }

  /**
   * The repair behind the state's next step, if any. A value that it sent is not grounded by an
   * echo.
   */
  @Nullable TreeNode author(State state) {
    TreeNode patch = authorities.author(state.next().owners());
    return patch != null ? patch : influence.over(state);
  }

  /** Returns quietly, or throws a {@link Refusal}. */
  void requirePermitted(State state, AgentCall site, StepHost host) {
    Call call = site.call();
    WriteState before =
        writesAnswered.contains(call.key())
            ? WriteState.FINISHED
            : site.run().writes().stateOf(call);
    boolean planned =
        state.next().position().isKnown()
            && state.next().owners().isEmpty()
            && influence.over(state) == null;
    if (!(planned && before == WriteState.FINISHED)
        && !Barrier.allows(call, Author.REPAIR, before)) {
      String remedy =
          call.tool().policy().effectDeclared()
              ? ""
              : ". If that is safe, declare the tool's effect as read or idempotent";
      throw new Refusal(
          Refusal.Reach.RUNG,
          "this very write may have run already, and a revision never repeats one" + remedy);
    }
    if (!call.fits()) {
      return;
    }
    List<Permit> permits = permits(state);
    permits.forEach(permit -> permit.requireValues(call, site.evidence()));
    boolean acts = !call.tool().reads();
    if (!Effects.seemsToRead(call.tool())) {
      influence.requireSameSubject(state, call);
    }
    if (acts && influence.over(state) != null) {
      try {
        authorities.ofNoCall().requireOfDependentCall(call, site.evidence());
      } catch (Refusal refusal) {
        throw new Refusal(
            permits.isEmpty() ? Refusal.Reach.RUNG : refusal.reach(),
            "it depends on what a model changed, and " + refusal.reason());
      }
    }
    // The application is asked once, under the strictest of them.
    permits.stream()
        .max(Comparator.comparing(permit -> permit.original().tool().policy().approval()))
        .or(
            () ->
                acts && influence.hasBegun()
                    ? Optional.of(authorities.ofNoCall())
                    : Optional.empty())
        .ifPresent(permit -> PlannedCall.requireApproval(site, permit, host));
  }

  Rungs rungs(State state, Tool tool) {
    if (!state.next().owners().isEmpty()) {
      return Rungs.OF_A_REPAIR;
    }
    boolean fixed =
        tool.reads()
            ? Effects.isFixedBeforeEffects(tool)
                && state.unfinished().stream().anyMatch(step -> Effects.acts(step, live.toolbox()))
            : influence.over(state) != null;
    return fixed ? Rungs.NO_EDIT : Rungs.ALL;
  }

  /** Notes a call that has succeeded. */
  void passed(State state, Call call, PlannedCall planned, Call ran) {
    if (call.tool().writes()) {
      writesAnswered.add(call.key());
    }
    boolean asPlanned =
        permits(state).stream()
            .map(Permit::original)
            .noneMatch(
                original ->
                    !original.key().equals(call.key())
                        && (original.tool().name().equals(call.tool().name())
                            || Authorities.isNoCall(original)));
    planned
        .editor()
        .or(() -> Optional.ofNullable(asPlanned ? null : author(state)))
        .ifPresent(
            repair ->
                influence.edited(
                    state,
                    repair,
                    permits(state).stream()
                        .map(Permit::original)
                        .filter(first -> first.tool().name().equals(call.tool().name()))
                        .findFirst()
                        .orElse(call),
                    ran));
  }

  private List<Permit> permits(State state) {
    return state.next().owners().stream().map(owner -> authorities.get(owner).permit()).toList();
  }
}
