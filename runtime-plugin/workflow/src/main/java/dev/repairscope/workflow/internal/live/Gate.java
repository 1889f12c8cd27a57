package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.repair.PlannedCall;
import dev.repairscope.internal.repair.PlannedCall.Grant;
import dev.repairscope.internal.repair.PlannedCall.Rungs;
import dev.repairscope.internal.repair.Refusal;
import dev.repairscope.internal.tree.Step;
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
  private final Setting setting;
  private final Authorities authorities;
  private final Influence influence;

  /** The ledger knows a write as it ran, which an edit or a fallback may have changed. */
  private final Set<String> writesAnswered = new HashSet<>();

  Gate(Setting setting, Authorities authorities, Influence influence) {
    this.setting = setting;
    this.authorities = authorities;
    this.influence = influence;
  }

  /**
   * The repair behind the state's next step, if any. Its calls can ground no value of their own.
   */
  @Nullable Step author(State state) {
    Step patch = authorities.author(state.next().owners());
    return patch != null ? patch : influence.over(state);
  }

  /** Returns quietly, or throws a {@link Refusal}. */
  void requirePermitted(State state, CallSite site) {
    Call call = site.call();
    if (call.tool().writes()
        && (site.run().writes().mayHaveRun(call.key()) || writesAnswered.contains(call.key()))) {
      String remedy =
          call.tool().policy().effectDeclared()
              ? ""
              : ". If that is safe, declare the tool's effect as read or idempotent";
      throw new Refusal(
          Refusal.Reach.RUNG,
          "this very write may have run already, and a workflow never repeats one" + remedy);
    }
    if (!call.fits()) {
      return;
    }
    List<Grant> grants = grants(state);
    grants.forEach(grant -> grant.requireValues(site, call));
    boolean acts = !call.tool().reads();
    if (acts && influence.over(state) != null) {
      try {
        authorities.ofNoCall().requireValues(site, call);
      } catch (Refusal refusal) {
        throw new Refusal(
            grants.isEmpty() ? Refusal.Reach.RUNG : refusal.reach(),
            "it depends on what a model changed, and " + refusal.reason());
      }
    }
    // The application is asked once, under the strictest of them.
    grants.stream()
        .max(Comparator.comparing(grant -> grant.original().tool().policy().approval()))
        .or(
            () ->
                acts && influence.hasBegun()
                    ? Optional.of(authorities.ofNoCall())
                    : Optional.empty())
        .ifPresent(grant -> grant.requireApproval(site, call));
  }

  Rungs rungs(State state, Tool tool) {
    if (!state.next().owners().isEmpty()) {
      return Rungs.OF_A_REPAIR;
    }
    boolean fixed =
        tool.reads()
            ? Effects.isFixedBeforeEffects(tool)
                && state.unfinished().stream()
                    .anyMatch(step -> Effects.acts(step, setting.toolbox()))
            : influence.over(state) != null;
    return fixed ? Rungs.NO_EDIT : Rungs.ALL;
  }

  /** Notes a call that has succeeded. */
  void passed(State state, Call call, PlannedCall planned) {
    if (call.tool().writes()) {
      writesAnswered.add(call.key());
    }
    boolean asPlanned =
        grants(state).stream()
            .map(Grant::original)
            .noneMatch(
                original ->
                    !original.key().equals(call.key())
                        && (original.tool().name().equals(call.tool().name())
                            || Authorities.isNoCall(original)));
    planned
        .editor()
        .or(() -> Optional.ofNullable(asPlanned ? null : author(state)))
        .ifPresent(repair -> influence.edited(state, repair));
  }

  private List<Grant> grants(State state) {
    return state.next().owners().stream().map(owner -> authorities.get(owner).grant()).toList();
  }
}
