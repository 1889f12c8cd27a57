package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a value fits a shape. This runs on every call, so it builds no paths or messages:
 * {@link FaultFinder} explains a value that does not fit. One checker serves one reading.
 */
final class Checker {
  /** Verdicts on alternatives. Without them, a recursive {@code anyOf} takes exponential time. */
  private @Nullable IdentityHashMap<JsonNode, Map<ValueSchema, Boolean>> verdicts;

  private final @Nullable Binding binding;
  private long steps;

  /** With a binding, an argument also fits if the method takes it in full. */
  Checker(@Nullable Binding binding) {
    this.binding = binding;
  }

  @Nullable Binding binding() {
    return binding;
  }

  /** How many comparisons were made so far. */
  long steps() {
    return steps;
  }

  boolean fits(JsonNode value, ValueSchema shape) {
    List<Form> forms = shape.forms();
    if (forms.size() <= 1) {
      return forms.isEmpty() || fits(value, forms.get(0));
    }
    if (!value.isContainerNode()) {
      return fitsAny(value, forms);
    }
    if (verdicts == null) {
      verdicts = new IdentityHashMap<>();
    }
    Map<ValueSchema, Boolean> known = verdicts.computeIfAbsent(value, unseen -> new HashMap<>(2));
    Boolean verdict = known.get(shape);
    if (verdict == null) {
      verdict = fitsAny(value, forms);
      known.put(shape, verdict);
    }
    return verdict;
  }

  private boolean fitsAny(JsonNode value, List<Form> forms) {
    for (Form form : forms) {
      if (fits(value, form)) {
        return true;
      }
    }
    return value.isObject() && fitsSeveral(value, forms);
  }

  /** Whether an object has the members of several alternatives, and fits each of these. */
  private boolean fitsSeveral(JsonNode object, List<Form> forms) {
    List<Form> fitted =
        forms.stream()
            .filter(form -> fitsOutwardly(object, form) && membersFit(object, form, true))
            .toList();
    return fitted.size() > 1
        && object.properties().stream()
            .allMatch(
                member -> fitted.stream().anyMatch(form -> form.member(member.getKey()) != null));
  }

  boolean fits(JsonNode value, Form form) {
    if (!fitsOutwardly(value, form)) {
      return false;
    }
    if (value.isObject()) {
      return membersFit(value, form, false);
    }
    for (int i = 0; i < value.size(); i++) {
      if (!fits(value.get(i), form.items())) {
        return false;
      }
    }
    return true;
  }

  /** Whether the value itself fits, whatever its members or elements are. */
  boolean fitsOutwardly(JsonNode value, Form form) {
    steps++;
    JsonType type = JsonType.of(value);
    Choices choices = form.choices();
    if (!form.allows(type) || (choices != null && !choices.contains(value))) {
      return false;
    }
    return switch (type) {
      case NUMBER, INTEGER ->
          form.values().isUnbounded() || form.values().contains(value.decimalValue());
      case STRING ->
          form.length().isUnbounded()
              || form.length().contains(value.asText().codePointCount(0, value.asText().length()));
      case ARRAY -> form.size().contains(value.size());
      default -> true;
    };
  }

  private boolean membersFit(JsonNode object, Form form, boolean declaredOnly) {
    List<String> required = form.required();
    for (int i = 0; i < required.size(); i++) {
      if (!object.has(required.get(i))) {
        return false;
      }
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      boolean skipped = declaredOnly && form.member(member.getKey()) == null;
      if (!skipped && !memberFits(member.getKey(), member.getValue(), form)) {
        return false;
      }
    }
    return true;
  }

  boolean memberFits(String key, JsonNode value, Form owner) {
    ValueSchema shape = owner.member(key);
    return shape != null
        && ((value.isNull() && !owner.required().contains(key))
            || fits(value, shape)
            || (binding != null && binding.covers(owner) && binding.takesInFull(key, value)));
  }
}
