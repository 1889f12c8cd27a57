package dev.repairscope.workflow.internal.patch;

import dev.repairscope.CallingTree;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.effect.WriteHistory;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.TierOrder;
import dev.repairscope.workflow.internal.expression.Template;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.Action.Ask;
import dev.repairscope.workflow.internal.plan.Action.Check;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.StepReader;
import dev.repairscope.workflow.internal.plan.StepWriter;
import dev.repairscope.workflow.internal.plan.Validator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies a patch, or refuses it whole.
 *
 * <p>A patch could reach a payment without touching it: by setting a value that the payment reads,
 * or by dropping a check or a call that stands before it. So a step comes under the patch's
 * permission not only if the patch writes it, but also if it reads a name that the patch disturbed,
 * or follows a check or a call that the patch dropped or steered. Its tool is held to that
 * permission here, and its values when they are known, just before it runs.
 */
public final class Splice {
  private final State state;
  private final Toolbox toolbox;
  private final Authority authority;
  private final Set<String> reads;
  private final List<Step> steps = new ArrayList<>();
  private final Set<String> disturbed = new HashSet<>();

  /** The disturbed names whose values no longer come from the calls that were planned. */
  private final Set<String> invented = new HashSet<>();

  private final Set<String> rebound = new HashSet<>();
  private final boolean supplied;
  private boolean feedsAVerdict;
  private boolean unguarded;

  /** Whether the last step so far that gives a result is one that was planned. */
  private boolean answerIsPlanned = true;

  private Splice(State state, Toolbox toolbox, Authority authority, Scope scope, boolean supplied) {
    this.state = state;
    this.supplied = supplied;
    this.toolbox = toolbox;
    this.authority = authority;
    this.reads = readsOnOffer(state, scope, toolbox);
  }

  /**
   * The unfinished steps after the patch. Throws a {@link Refusal}, or the validator's faults.
   *
   * @param supplied whether the application wrote the workflow, and not a model
   */
  public static List<Step> apply(
      Patch patch,
      State state,
      Scope scope,
      Authority authority,
      Toolbox toolbox,
      WriteHistory writes,
      boolean supplied) {
    if (!TierOrder.includes(authority.tier(), patch.tier())) {
      throw refusal(
          "the patch needs " + patch.tier() + ", but only " + authority.tier() + " is granted");
    }
    int next = Scope.nextNumber(state);
    Map<Integer, List<Step>> replacements =
        patch.arguments() == null
            ? patch.replacements()
            : Map.of(next, List.of(edited(state.next(), patch.arguments())));
    for (int number : replacements.keySet()) {
      if (!scope.contains(number)) {
        boolean acted =
            number < next && Effects.acts(state.finished().get(number - 1).step(), toolbox);
        throw refusal(
            "step "
                + number
                + (acted
                    ? " has had its effect, and cannot be replaced"
                    : " is outside the region"));
      }
    }
    Map<Integer, Step> before = Recomputation.of(replacements.keySet(), state, toolbox);
    List<Step> unfinished = state.unfinished();
    IntStream.range(0, unfinished.size())
        .forEach(index -> before.put(next + index, unfinished.get(index)));
    Splice splice = new Splice(state, toolbox, authority, scope, supplied);
    before.forEach((number, step) -> splice.put(step, replacements.get(number), number == next));
    if (splice.steps.stream().flatMap(Step::all).count() > StepReader.MAX_STEPS) {
      throw refusal("there would be more steps than the limit of " + StepReader.MAX_STEPS);
    }
    Validator.validate(splice.steps, state.variables().keySet(), toolbox);
    if (supplied && (splice.feedsAVerdict || !splice.answerIsPlanned)) {
      throw refusal(
          "a patch may not supply the values that a check or the answer of a supplied workflow reads");
    }
    // Files are written many times. The permit's scope and seal bound those writes instead.
    Effects.requireNoExtraWrites(
        unfinished,
        splice.steps,
        toolbox,
        writes,
        tool ->
            authority.permit().concerns(tool)
                || !Effects.namesResources(tool, splice.steps, toolbox));
    return List.copyOf(splice.steps);
  }

  /** The reads that a patch may call unasked: those of the region and of the steps to come. */
  public static Set<String> readsOnOffer(State state, Scope scope, Toolbox toolbox) {
    return Stream.concat(
            scope.evidence().stream().map(CallingTree.Node::name),
            state.unfinished().stream().flatMap(Step::tools))
        .flatMap(name -> toolbox.resolve(name).stream())
        .filter(Tool::reads)
        .map(Tool::name)
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static Step edited(Step step, Template arguments) {
    if (step.condition() != null || !(step.action() instanceof Invoke call)) {
      throw refusal("the step is no pending call, so it has no args");
    }
    return step.doing(null, new Invoke(call.tool(), arguments, call.as(), call.onError()));
  }

  private void put(Step old, @Nullable List<Step> replacement, boolean isNext) {
    boolean kept = false;
    for (Step step : replacement == null ? List.of(old) : replacement) {
      if (!kept && (replacement == null || StepWriter.same(old, step))) {
        kept = true;
        keep(old, isNext && isOwnCall(old, old));
      } else if (!kept && isNext && isOwnCall(old, step)) {
        kept = true;
        keep(old.doing(null, withHandlerOf(old, step)), true);
        unguarded |= Effects.tools(step, toolbox).limit(1).anyMatch(Effects::isFixedBeforeEffects);
      } else if (isReadAgain(step)) {
        steps.add(owned(step.ownedBy(old.owners()), ""));
      } else {
        add(step.ownedBy(old.owners()));
      }
    }
    if (!kept) {
      if (supplied && (isVerdict(old) || Effects.acts(old, toolbox))) {
        throw refusal(
            "a patch may not drop or alter a check, an effect or the answer of a supplied workflow");
      }
      answerIsPlanned &= !givesResult(old);
      disturb(old);
      invented.addAll(old.binds());
    }
  }

  /** Whether this is the call that the permission was given for, at most with other arguments. */
  private boolean isOwnCall(Step old, Step step) {
    return old.condition() == null
        && step.condition() == null
        && old.action() instanceof Invoke before
        && step.action() instanceof Invoke after
        && before.tool().equals(after.tool())
        && Objects.equals(before.as(), after.as())
        && toolbox
            .resolve(after.tool())
            .filter(tool -> tool.reads() || authority.permit().concerns(tool))
            .isPresent();
  }

  /** A patch may change a call's arguments, but not what happens if it fails. */
  private static Invoke withHandlerOf(Step old, Step step) {
    Invoke call = (Invoke) step.action();
    return new Invoke(call.tool(), call.arguments(), call.as(), old.children());
  }

  /** Whether this is the very read that gave its name its value, which only makes that fresh. */
  private boolean isReadAgain(Step step) {
    int position = step.outputs().stream().mapToInt(state::producer).findFirst().orElse(-1);
    if (position < 0 || !(step.action() instanceof Invoke) || Effects.acts(step, toolbox)) {
      return false;
    }
    State.Finished first = state.finished().get(position);
    return StepWriter.same(first.step(), step)
        && Collections.disjoint(rebound, step.outputs())
        && Collections.disjoint(rebound, step.reads())
        && first.sources().entrySet().stream()
            .allMatch(source -> state.producer(source.getKey()) == source.getValue());
  }

  private void keep(Step step, boolean ownCall) {
    if (!ownCall && !Collections.disjoint(step.reads(), invented)) {
      feedsAVerdict |= isVerdict(step);
      invented.addAll(step.binds());
    }
    rebound.addAll(step.binds());
    boolean steered = !Collections.disjoint(step.reads(), disturbed);
    Effects.tools(step, toolbox).filter(Tool::reads).forEach(tool -> reads.add(tool.name()));
    String why = ", which would run on what the patch changed or dropped,";
    if (ownCall && !steered && !unguarded) {
      // Its on-error steps are as they were written, and run only if it fails.
      requireAllowed(Effects.tools(step, toolbox).limit(1), why);
      steps.add(step.ownedBy(List.of(authority.number())));
    } else {
      steps.add(steered || unguarded ? owned(step, why) : step);
    }
    if (givesResult(step)) {
      answerIsPlanned = true;
    }
    if (steered) {
      disturb(step);
    }
  }

  private void add(Step step) {
    if (step.all().anyMatch(part -> part.action() instanceof Ask)) {
      throw refusal("a patch may not add an ask step");
    }
    answerIsPlanned &= !givesResult(step);
    steps.add(owned(step, ""));
    Stream.of(disturbed, invented, rebound).forEach(names -> names.addAll(step.binds()));
  }

  /** The steps after a check or a call count on its having succeeded. A read can refuse too. */
  private void disturb(Step step) {
    disturbed.addAll(step.binds());
    unguarded |= isVerdict(step) || step.tools().findAny().isPresent();
  }

  /** Whether the step decides if the run goes on, or what it answers. */
  private static boolean isVerdict(Step step) {
    return step.all()
        .anyMatch(
            part ->
                part.action() instanceof Check
                    || part.action() instanceof Action.Conclude
                    || (part.action() instanceof Action.Repeat loop && loop.until() != null));
  }

  private Step owned(Step step, String why) {
    requireAllowed(Effects.tools(step, toolbox), why);
    return step.ownedBy(List.of(authority.number()));
  }

  private void requireAllowed(Stream<Tool> tools, String why) {
    tools.forEach(
        tool -> {
          if (!authority.permit().names(tool) && !reads.contains(tool.name())) {
            throw refusal(tool.name() + why + " is not a tool that this repair may call");
          }
        });
  }

  /**
   * Whether the step can give the run its answer. Without an answer step, that is the last result.
   */
  private static boolean givesResult(Step step) {
    return step.all()
        .map(Step::action)
        .anyMatch(
            action ->
                action instanceof Invoke
                    || action instanceof Ask
                    || action instanceof Action.Conclude);
  }

  private static Refusal refusal(String reason) {
    return new Refusal(Refusal.Reach.ATTEMPT, reason);
  }
}
