package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.internal.expression.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A whole workflow.
 *
 * @param name empty if it has none, as is the description
 * @param inputs null if it does not declare them
 * @param steps with its answer as the last
 */
public record Definition(
    Place place,
    String name,
    String description,
    @Nullable Map<String, Input> inputs,
    List<Step> steps) {
  /** The name of the values that the caller gave. */
  public static final String INPUT = "input";

  /** One value that the caller gives. */
  public record Input(ValueType type, String description) {}

  /** A workflow that is only steps. */
  public static Definition of(List<Step> steps) {
    return new Definition(new Place("plan", 0), "", "", null, steps);
  }

  /** Whether an input may be left out, which is so if a step asks has() of it. */
  public boolean isOptional(String input) {
    return steps.stream()
        .flatMap(Step::all)
        .flatMap(step -> Validator.inputs(step, true))
        .anyMatch(input::equals);
  }

  /** Refuses an input that lacks a value that the steps read, or that has one of the wrong type. */
  public void requireFit(JsonNode given) {
    Validator.requireInputs(steps, given.propertyStream().map(Map.Entry::getKey).toList());
    Objects.requireNonNullElse(inputs, Map.<String, Input>of())
        .forEach(
            (key, input) -> {
              if (given.hasNonNull(key) && !input.type().fits(given.get(key))) {
                throw Documents.fault(
                    place, "the input " + Place.quote(key) + " is no " + input.type());
              }
            });
  }

  /** Reads an agent's arguments as inputs. Models send null for what they leave out. */
  public static ObjectNode inputOf(String arguments) {
    return Values.parse(arguments).orElse(null) instanceof ObjectNode given
        ? given.removeNulls()
        : Values.JSON.createObjectNode();
  }
}
