package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.Place;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The values that models put in place of planned ones. A repair that turns {@code risk(C-1)} into
 * {@code risk(C-2)} leaves {@code pay(C-1)} as it was, though nothing has now vouched for C-1.
 */
final class Substitutions {
  /** For each value that was replaced, the tool whose call had it. */
  private final Map<String, String> replaced = new HashMap<>();

  private final Set<String> substitutes = new HashSet<>();

  /**
   * Notes that a call ran with other arguments than were planned. Returns whether it lost a value.
   */
  boolean note(Call planned, Call ran) {
    Set<String> before = valuesOf(planned);
    Set<String> after = valuesOf(ran);
    List<String> lost = before.stream().filter(value -> !after.contains(value)).toList();
    lost.forEach(value -> replaced.put(value, ran.tool().name()));
    after.stream().filter(value -> !before.contains(value)).forEach(substitutes::add);
    return !lost.isEmpty();
  }

  /** Refuses an effect on something that an earlier call was meant to be about, and was not. */
  void requireNoneReplaced(Call effect) {
    for (String value : replaced.isEmpty() ? Set.<String>of() : valuesOf(effect)) {
      String tool = replaced.get(value);
      if (tool != null && !tool.equals(effect.tool().name())) {
        throw new Refusal(
            Refusal.Reach.LADDER,
            "it uses " + Place.quote(value) + ", which a model replaced in the call of " + tool);
      }
    }
  }

  boolean areUsedBy(Call call) {
    return !Collections.disjoint(valuesOf(call), substitutes);
  }

  private static Set<String> valuesOf(Call call) {
    Set<String> values = new HashSet<>();
    collect("", call.arguments(), values);
    return values;
  }

  /** Small numbers turn up everywhere, so one counts only under its own name. */
  private static void collect(String key, JsonNode value, Set<String> values) {
    if (value.isObject()) {
      value.properties().forEach(member -> collect(member.getKey(), member.getValue(), values));
    } else if (value.isArray()) {
      value.forEach(item -> collect(key, item, values));
    } else if (value.isTextual() && !value.asText().isBlank()) {
      values.add(value.asText().strip());
    } else if (value.isNumber()) {
      String number = ArgumentJson.canonical(value);
      values.add(number.length() > 3 ? number : key + " " + number);
    }
  }
}
