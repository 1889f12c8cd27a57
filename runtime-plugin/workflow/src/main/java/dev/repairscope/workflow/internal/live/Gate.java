package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.Host;
import dev.repairscope.internal.engine.PlannedCall;
import dev.repairscope.internal.engine.PlannedCall.Rungs;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.Approval;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.patch.Effects;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides whether a workflow's call may run, and what may be tried if it fails. */
final class Gate {
  private final LiveRun live;
  private final Authorities authorities;
  private final Influence influence;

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
  void requirePermitted(State state, AgentCall site, Host host) {
    Call call = site.call();
    if (!call.fits()) {
      return;
    }
    List<Permit> permits = permits(state);
    permits.forEach(permit -> permit.requireValues(call, site.evidence()));
    boolean acts = !call.tool().reads();
    if (!call.tool().seemsToRead()) {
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
    // The application is asked once, under the strictest of them. Under approval: always the engine
    // asks.
    if (call.tool().policy().approval() == Approval.ALWAYS
        && rightOf(state, call) == Author.AGENT) {
      return;
    }
    permits.stream()
        .max(Comparator.comparing(permit -> permit.original().tool().policy().approval()))
        .or(
            () ->
                acts && influence.hasBegun()
                    ? Optional.of(authorities.ofNoCall())
                    : Optional.empty())
        .ifPresent(permit -> PlannedCall.requireApproval(site, permit, host));
  }

  /**
   * A step that stands as it was planned has the agent's right, so a loop may write one thing
   * twice.
   */
  Author rightOf(State state, Call call) {
    boolean planned =
        state.next().position().isKnown()
            && influence.over(state) == null
            && permits(state).stream()
                .allMatch(permit -> permit.original().key().equals(call.key()));
    return planned || call.tool().reads() ? Author.AGENT : Author.REPAIR;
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

  /** Notes a call that has succeeded, and returns whether a model had changed it. */
  boolean passed(State state, Call call, PlannedCall planned) {

    boolean asPlanned =
        permits(state).stream()
            .map(Permit::original)
            .noneMatch(
                original ->
                    !original.key().equals(call.key())
                        && (original.tool().name().equals(call.tool().name())
                            || Authorities.isNoCall(original)));
    Optional<TreeNode> editor =
        planned.editor().or(() -> Optional.ofNullable(asPlanned ? null : author(state)));
    Call first =
        permits(state).stream()
            .map(Permit::original)
            .filter(original -> original.tool().name().equals(call.tool().name()))
            .findFirst()
            .orElse(call);
    editor.ifPresent(repair -> influence.edited(state, repair, first, planned.answer().ran()));
    return editor.isPresent();
  }

  private List<Permit> permits(State state) {
    return state.next().owners().stream().map(owner -> authorities.get(owner).permit()).toList();
  }
}
