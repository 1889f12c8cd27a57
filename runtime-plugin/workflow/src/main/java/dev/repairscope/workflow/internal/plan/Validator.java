package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.WorkflowException;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.plan.Action.Branch;
import dev.repairscope.workflow.internal.plan.Action.Conclude;
import dev.repairscope.workflow.internal.plan.Action.Invoke;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds steps to the tools on offer, their schemas and the names that earlier steps set. */
public final class Validator {
  private static final TextNode UNKNOWN = TextNode.valueOf("${...}");
  private static final int FAULTS_LISTED = 10;

  private final Toolbox toolbox;
  private final List<String> faults = new ArrayList<>();

  private Validator(Toolbox toolbox) {
    this.toolbox = toolbox;
  }

  /** Refuses the steps with all their faults, given the names that already have a value. */
  public static void validate(List<Step> steps, Set<String> known, Toolbox toolbox) {
    Validator validator = new Validator(toolbox);
    validator.visit(steps, new HashSet<>(known), true);
    if (!validator.faults.isEmpty()) {
      throw new WorkflowException(
          validator.faults.stream().limit(FAULTS_LISTED).collect(Collectors.joining("\n")), null);
    }
  }

  /**
   * Refuses steps that read an input which is not among these, unless some step asks has() of it.
   */
  public static void requireInputs(List<Step> steps, Collection<String> given) {
    List<Step> all = steps.stream().flatMap(Step::all).toList();
    if (all.stream().anyMatch(step -> step.outputs().contains(Definition.INPUT))) {
      return;
    }
    Set<String> known = new HashSet<>(given);
    all.forEach(step -> inputs(step, true).forEach(known::add));
    for (Step step : all) {
      Optional<String> missing =
          inputs(step, false).filter(field -> !known.contains(field)).findFirst();
      if (missing.isPresent()) {
        throw Documents.fault(
            step.place(),
            "input has no " + Place.quote(missing.get()) + Place.didYouMean(missing.get(), known));
      }
    }
  }

  static Stream<String> inputs(Step step, boolean tested) {
    return Stream.concat(step.expressions(), Stream.ofNullable(step.until()))
        .flatMap(expression -> expression.fieldsOf(Definition.INPUT, tested));
  }

  private void visit(List<Step> steps, Set<String> known, boolean outermost) {
    for (int index = 0; index < steps.size(); index++) {
      Step step = steps.get(index);
      requireKnown(step, step.inputs(), known);
      known.addAll(step.outputs());
      if (step.action() instanceof Invoke call) {
        check(step, call);
        if (!call.onError().isEmpty()) {
          known.add(Invoke.ERROR);
          visit(call.onError(), known, false);
        }
      } else if (step.action() instanceof Conclude && !(outermost && index == steps.size() - 1)) {
        faults.add(step.place().say("an answer may only be the last step of the whole workflow"));
      } else if (step.action() instanceof Branch branch) {
        Set<String> otherwise = new HashSet<>(known);
        visit(branch.then(), known, false);
        visit(branch.otherwise(), otherwise, false);
        known.addAll(otherwise);
      } else {
        visit(step.children(), known, false);
        Expression until = step.until();
        requireKnown(step, until == null ? Set.of() : until.names(), known);
      }
    }
  }

  private void requireKnown(Step step, Set<String> names, Set<String> known) {
    for (String name : names) {
      if (!known.contains(name)) {
        faults.add(
            step.place()
                .say("no earlier step sets " + Place.quote(name) + Place.didYouMean(name, known)));
      }
    }
  }

  private void check(Step step, Invoke invoke) {
    Call call =
        toolbox.read(
            new PendingCall(invoke, invoke.arguments().withUnknowns(UNKNOWN)).typedFor(toolbox));
    if (call.reading() instanceof Reading.Unusable unusable) {
      faults.add(step.place().say(unusable.reason()));
    }
    call.faults().stream()
        .filter(fault -> !dependsOnTheRun(call, fault))
        .forEach(
            fault -> faults.add(step.place().say(call.tool().name() + ": " + fault.message())));
  }

  /** An unknown value may yet fit, but not under a name that the tool lacks. */
  private static boolean dependsOnTheRun(Call call, Fault fault) {
    return call.tool().schema().parameterNames().contains(fault.path().getMatchingProperty())
        && call.arguments().at(fault.path()).toString().contains(UNKNOWN.asText());
  }
}
