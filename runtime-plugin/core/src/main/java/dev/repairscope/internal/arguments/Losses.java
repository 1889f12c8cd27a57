package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what a binder dropped or changed in an argument that it accepted. */
final class Losses {
  /** A probe binds the whole argument again. Past these, the binder is trusted with a key. */
  private static final int MOST_PROBES = 20;

  /** A field of any type either refuses this value or is changed by it. */
  private static final JsonNode PROBE =
      JsonNodeFactory.instance.arrayNode().add(JsonNodeFactory.instance.objectNode().put("?", "?"));

  private static final Pattern DIGITS = Pattern.compile("\\s*+\\d++\\s*+");

  /** Objects with one schema and the same keys are bound alike, so one probe serves them all. */
  private record Member(ValueSchema owner, int keysHash, String key) {}

  private final Supplier<@Nullable JsonNode> bindAgain;
  private final JsonNode whole;
  private final boolean keysMayBeIgnored;
  private final Checker checker = new Checker(null);
  private final Map<Member, Boolean> probed = new HashMap<>();

  /**
   * Judges one binding of one argument.
   *
   * @param bindAgain binds the argument as it then stands, which is with a probe in it
   * @param whole what the binder made of the argument as it was sent
   */
  Losses(Supplier<@Nullable JsonNode> bindAgain, JsonNode whole, boolean keysMayBeIgnored) {
    this.bindAgain = bindAgain;
    this.whole = whole;
    this.keysMayBeIgnored = keysMayBeIgnored;
  }

  boolean existIn(JsonNode argument, ValueSchema shape) {
    return isLost(argument, shape, ArgumentPath.ROOT, whole);
  }

  private boolean isLost(JsonNode sent, ValueSchema shape, ArgumentPath place, JsonNode bound) {
    Form form = shape.intendedFor(sent);
    if (sent.isNull() || (form != null && checker.fits(sent, form))) {
      return false;
    }
    if (sent instanceof ObjectNode object) {
      return losesMember(object, shape, place, bound);
    }
    if (sent.isArray()) {
      ValueSchema items = form == null ? ValueSchema.ANY : form.items();
      return IntStream.range(0, sent.size())
          .anyMatch(i -> isLost(sent.get(i), items, place.element(i), bound.path(i)));
    }
    return form == null
        ? JsonType.of(sent) == JsonType.NUMBER && bound.isIntegralNumber()
        : isMisread(sent, form, bound);
  }

  private boolean losesMember(
      ObjectNode sent, ValueSchema shape, ArgumentPath place, JsonNode bound) {
    Form form = shape.intendedFor(sent);
    List<String> keys = sent.properties().stream().map(Map.Entry::getKey).toList();
    int keysHash = keys.hashCode();
    for (String key : keys) {
      ValueSchema declared = form == null ? null : form.member(key);
      JsonNode value = sent.get(key);
      boolean isUnknown = declared == null && !bound.has(key) && !value.isNull();
      if ((isUnknown && probeFindsLoss(sent, new Member(shape, keysHash, key), place))
          || isLost(
              value,
              declared == null ? ValueSchema.ANY : declared,
              place.member(key),
              bound.path(key))) {
        return true;
      }
    }
    return false;
  }

  private boolean isMisread(JsonNode sent, Form form, JsonNode bound) {
    JsonNode typed = Objects.requireNonNullElse(Scalars.convert(sent, form), sent);
    boolean isKept = bound.asText().equals(sent.asText());
    if (form.choices() != null && form.allows(JsonType.STRING)) {
      // Jackson takes a number for the position of a constant, which the model was never shown.
      return !isKept && DIGITS.matcher(sent.asText()).matches();
    }
    if (form.allows(JsonType.of(typed))) {
      // A bound can only have been written by hand. And as text, 1.10 must not become 1.1.
      return !checker.fits(typed, form) || (sent.isFloatingPointNumber() && !isKept);
    }
    // An integer field cuts 2.5 down to 2, and the hour of a LocalTime reads "noon" as 0.
    boolean isWhole = form.allows(JsonType.INTEGER) && !form.allows(JsonType.NUMBER);
    return isWhole
        ? sent.isNumber() || bound.isMissingNode()
        : form.allows(JsonType.STRING) && !isKept;
  }

  /** A key that neither the schema nor the bound value shows is an alias, or was ignored. */
  private boolean probeFindsLoss(ObjectNode owner, Member member, ArgumentPath place) {
    if (!probed.containsKey(member) && probed.size() < MOST_PROBES) {
      JsonNode disturbed = bindEdited(owner, () -> owner.set(member.key(), PROBE));
      boolean isIgnored = disturbed != null && ArgumentJson.same(disturbed, whole);
      probed.put(
          member, isIgnored ? !keysMayBeIgnored : overridesSibling(owner, member.key(), place));
    }
    return probed.getOrDefault(member, false);
  }

  /** Whether an alias replaced a value that was also given under its own name. */
  private boolean overridesSibling(ObjectNode owner, String alias, ArgumentPath place) {
    JsonNode without = bindEdited(owner, () -> owner.remove(alias));
    return without != null
        && owner.properties().stream()
            .map(sibling -> place.member(sibling.getKey()).pointer())
            .anyMatch(sibling -> !ArgumentJson.same(without.at(sibling), whole.at(sibling)));
  }

  private @Nullable JsonNode bindEdited(ObjectNode owner, Runnable edit) {
    ObjectNode asSent = owner.objectNode().setAll(owner);
    edit.run();
    JsonNode result = bindAgain.get();
    owner.removeAll().setAll(asSent);
    return result;
  }
}
