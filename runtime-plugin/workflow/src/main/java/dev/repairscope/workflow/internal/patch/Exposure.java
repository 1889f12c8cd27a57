package dev.repairscope.workflow.internal.patch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.ExpressionException;
import dev.repairscope.workflow.internal.expression.Template;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.expression.Work;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a patch from putting a credential to a new use. A model that cannot see one could still
 * send it to another tool by reference, or spell it out in the message of a check.
 */
public final class Exposure {
  private Exposure() {}

  /** An expression, and the argument or the kind of step that it stands in. */
  private record Use(String where, Expression expression) {
    String key() {
      return where + " " + expression.source();
    }
  }

  /** Refuses revised steps that read a credential in any way that the workflow did not. */
  public static void requireNone(List<Step> revised, State state, Predicate<JsonNode> isSecret) {
    Set<String> planned =
        Stream.concat(
                state.unfinished().stream(), state.finished().stream().map(State.Finished::step))
            .distinct()
            .flatMap(Exposure::uses)
            .map(Use::key)
            .collect(Collectors.toSet());
    Map<String, Boolean> holdsOne = new HashMap<>();
    Predicate<String> guarded =
        name ->
            state.variables().containsKey(name)
                && holdsOne.computeIfAbsent(
                    name, unused -> isSecret.test(state.variables().get(name)));
    for (Use use : revised.stream().flatMap(Exposure::uses).toList()) {
      Expression expression = use.expression();
      if (!planned.contains(use.key())
          && expression.names().stream().anyMatch(guarded)
          && !isHarmlessField(expression, state, isSecret)) {
        throw new Refusal(
            Refusal.Reach.ATTEMPT,
            Place.quote(expression.source())
                + " could read a credential; name only the field that is needed");
      }
    }
  }

  private static boolean isHarmlessField(
      Expression expression, State state, Predicate<JsonNode> isSecret) {
    if (!expression.isPath()) {
      return false;
    }
    String path = expression.source();
    try {
      return !isSecret.test(
          Values.JSON
              .createObjectNode()
              .set(path, expression.evaluate(state.variables(), new Work())));
    } catch (ExpressionException noSuchField) {
      return false;
    }
  }

  private static Stream<Use> uses(Step outer) {
    return outer.all().flatMap(step -> Stream.concat(conditions(step), values(step)));
  }

  private static Stream<Use> conditions(Step step) {
    return Stream.concat(Stream.ofNullable(step.condition()), Stream.ofNullable(step.until()))
        .map(condition -> new Use("if", condition));
  }

  private static Stream<Use> values(Step step) {
    if (step.action() instanceof Action.Invoke call) {
      return call.arguments()
          .source()
          .propertyStream()
          .flatMap(
              argument ->
                  Template.of(argument.getValue())
                      .expressions()
                      .map(expression -> new Use(call.tool() + " " + argument, expression)));
    }
    String where = step.action().getClass().getSimpleName() + step.outputs();
    return step.doing(null, step.action()).expressions().map(it -> new Use(where, it));
  }
}
