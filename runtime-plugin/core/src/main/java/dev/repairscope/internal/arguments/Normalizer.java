package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a tree that does not fit its schema into the one form it can only have meant.
 *
 * <p>It walks value and schema together and leaves alone whatever fits. A misfit is converted,
 * unpacked from a string, unwrapped or put in an array, and a change of structure is kept only if
 * the result is of the kind asked for. Among alternatives, all that can be made to fit must agree.
 * The input is never modified, and the work is bounded by {@link Limits#STEPS}.
 */
final class Normalizer {
  private static final int CHARACTERS_PER_STEP = 8;

  private final Checker checker;
  private final Changes changes;
  private final @Nullable String toolName;
  private long lastStep;
  private int nesting;
  private int unpackedValues;

  Normalizer(Checker checker, Changes changes, @Nullable String toolName) {
    this.checker = checker;
    this.changes = changes;
    this.toolName = toolName;
    this.lastStep = checker.steps() + Limits.STEPS;
  }

  /**
   * The arguments, as near to fitting as they can be brought.
   *
   * @throws UnreadableArgumentsException if they are not one object, or hold a value that is cut
   *     off
   */
  ObjectNode arguments(JsonNode sent, ValueSchema shape) {
    Form form = shape.soleForm();
    JsonNode arguments = form == null ? null : asSoleParameter(sent, form);
    if (arguments == null) {
      arguments = mend(sent.isArray() ? soleCall(sent, shape) : sent, shape, ArgumentPath.ROOT);
    }
    if (arguments instanceof ObjectNode object) {
      return object;
    }
    throw UnreadableArgumentsException.notAnObject();
  }

  private JsonNode soleCall(JsonNode array, ValueSchema shape) {
    boolean takesArray =
        shape.forms().stream()
            .flatMap(form -> form.properties().values().stream())
            .anyMatch(parameter -> parameter.allows(JsonType.ARRAY));
    if (array.isEmpty() && !takesArray) {
      changes.add("read empty arguments as {}");
      return JsonNodeFactory.instance.objectNode();
    }
    if (!array.path(0).isObject()) {
      throw UnreadableArgumentsException.notAnObject();
    }
    if (array.size() > 1) {
      throw UnreadableArgumentsException.severalCalls();
    }
    changes.add("took the arguments out of an array");
    return array.get(0);
  }

  /** Models often send the content of a tool's only parameter without its name. */
  private @Nullable JsonNode asSoleParameter(JsonNode sent, Form form) {
    if (form.properties().size() != 1 || form.others() != null || sent.isEmpty()) {
      return null;
    }
    Map.Entry<String, ValueSchema> parameter = form.properties().entrySet().iterator().next();
    String name = parameter.getKey();
    Form inner = parameter.getValue().soleForm();
    if (inner == null
        || !inner.allows(JsonType.of(sent))
        || (sent.isObject() && (inner.others() != null || sent.has(name)))
        || (sent.isArray() && sent.get(0).has(name))) {
      return null;
    }
    JsonNode value = attempt(sent, inner, ArgumentPath.ROOT.member(name));
    if (value == null) {
      return null;
    }
    changes.add("put the arguments under " + ArgumentPath.printable(name));
    return JsonNodeFactory.instance.objectNode().set(name, value);
  }

  JsonNode mend(JsonNode value, ValueSchema shape, ArgumentPath place) {
    if (checker.fits(value, shape)) {
      return value;
    }
    Form sole = shape.soleForm();
    return sole != null ? mend(value, sole, place) : mendAmongAlternatives(value, shape, place);
  }

  private JsonNode mendAmongAlternatives(JsonNode value, ValueSchema shape, ArgumentPath place) {
    // 301 must not get round a maximum of 300 by becoming "301" or [301].
    if (value.isValueNode() && shape.forms().stream().anyMatch(form -> form.takesType(value))) {
      return value;
    }
    List<Form> forms = shape.forms().stream().filter(form -> !form.isRuledOutBy(value)).toList();
    int mark = changes.mark();
    // For "one or a list", a value that can be mended as one is not also a list of one.
    for (boolean asList : new boolean[] {false, true}) {
      JsonNode agreed = null;
      for (Form form : forms) {
        boolean wraps = form.allows(JsonType.ARRAY) && !value.isArray();
        int before = changes.mark();
        JsonNode result = wraps == asList ? attempt(value, form, place) : null;
        if (result != null && agreed == null) {
          agreed = result;
        } else if (result != null && agreed != null && ArgumentJson.same(agreed, result)) {
          changes.rollBackTo(before);
        } else if (result != null) {
          changes.rollBackTo(mark);
          return value;
        }
      }
      if (agreed != null) {
        return agreed;
      }
    }
    Form intended = shape.intendedFor(value);
    return intended == null ? value : mend(value, intended, place);
  }

  /** The value mended to fit the form wholly, or null with nothing logged. */
  private @Nullable JsonNode attempt(JsonNode value, Form form, ArgumentPath place) {
    int mark = changes.mark();
    JsonNode result = mend(value, form, place);
    if (checker.fits(result, form)) {
      return result;
    }
    changes.rollBackTo(mark);
    return null;
  }

  private JsonNode mend(JsonNode value, Form form, ArgumentPath place) {
    if (checker.fits(value, form)) {
      return value;
    }
    if (checker.steps() > lastStep) {
      throw UnreadableArgumentsException.pastLimit(Limits.STEPS + " steps of normalization");
    }
    if (++nesting > 2 * Limits.DEPTH) {
      throw UnreadableArgumentsException.tooDeep();
    }
    JsonNode result =
        value.isObject()
            ? mendObject(value, form, place)
            : value.isArray() ? mendArray(value, form, place) : mendScalar(value, form, place);
    nesting--;
    return result;
  }

  private JsonNode mendScalar(JsonNode value, Form form, ArgumentPath place) {
    if (form.takesType(value)) {
      return value;
    }
    JsonNode converted = Scalars.convert(value, form);
    if (converted != null) {
      boolean respelled = value.isTextual() && converted.isTextual();
      changes.add(
          place,
          "read as "
              + (respelled
                  ? ArgumentPath.printable(converted.asText())
                  : JsonType.of(converted).phrase()));
      return converted;
    }
    if (value.isTextual() && (form.allows(JsonType.OBJECT) || form.allows(JsonType.ARRAY))) {
      lastStep -= value.asText().length() / CHARACTERS_PER_STEP;
      JsonNode unpacked = LooseJson.unpack(value.asText());
      if (unpacked != null) {
        unpackedValues += count(unpacked);
        if (unpackedValues > Limits.VALUES) {
          throw UnreadableArgumentsException.tooManyValues();
        }
        return reshape(value, unpacked, form, place, "decoded from a string");
      }
      JsonNode date = IsoDates.read(value.asText(), form, checker.binding() == null);
      if (date != null) {
        return reshape(value, date, form, place, "read as ISO 8601");
      }
    }
    return inArray(value, form, place);
  }

  private JsonNode mendArray(JsonNode array, Form form, ArgumentPath place) {
    if (!form.allows(JsonType.ARRAY)) {
      if (place.isRoot()) {
        return array.path(0).isObject()
            ? mend(soleCall(array, ValueSchema.ANY), form, place)
            : array;
      }
      return array.size() == 1 && !place.isElement()
          ? reshape(array, array.get(0), form, place, "taken out of an array")
          : array;
    }
    Form item = form.items().soleForm();
    if (array.size() == 1
        && array.get(0).isArray()
        && item != null
        && !item.allows(JsonType.ARRAY)) {
      return reshape(array, array.get(0), form, place, "taken out of an array");
    }
    ArrayNode mended = JsonNodeFactory.instance.arrayNode(array.size());
    for (int i = 0; i < array.size(); i++) {
      mended.add(mend(array.get(i), form.items(), place.element(i)));
    }
    return mended;
  }

  private JsonNode mendObject(JsonNode object, Form form, ArgumentPath place) {
    Form item = form.allows(JsonType.OBJECT) ? null : form.items().soleForm();
    JsonNode content = Wrappers.content(object, form, place, place.isRoot() ? toolName : null);
    // {"value": 3} is no wrapper where it could be an item of the array.
    boolean mayBeItem =
        form.allows(JsonType.ARRAY)
            && (checker.fits(object, form.items())
                || (item != null && item.properties().keySet().stream().anyMatch(object::has)));
    if (content != null && !mayBeItem) {
      int mark = changes.mark();
      JsonNode unwrapped = reshape(object, content, form, place, "removed a wrapper");
      boolean isRecognised =
          checker.fits(unwrapped, form)
              || unwrapped.isArray()
              || form.properties().keySet().stream().anyMatch(unwrapped::has);
      if (isRecognised) {
        return unwrapped;
      }
      changes.rollBackTo(mark);
    }
    return form.allows(JsonType.OBJECT)
        ? mendMembers(object, form, place)
        : inArray(object, form, place);
  }

  private JsonNode mendMembers(JsonNode object, Form form, ArgumentPath place) {
    Map<String, String> renames = Keys.renames(object, form);
    ObjectNode mended = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String key = renames.getOrDefault(member.getKey(), member.getKey());
      JsonNode value = member.getValue();
      ValueSchema shape = form.member(key);
      ArgumentPath here = place.member(key);
      if (!key.equals(member.getKey())) {
        changes.add(here, "renamed from " + ArgumentPath.printable(member.getKey()));
      }
      if (shape == null || checker.memberFits(key, value, form)) {
        mended.set(key, value);
      } else {
        mendMember(mended, key, value, form, here);
      }
    }
    return mended;
  }

  private void mendMember(
      ObjectNode owner, String key, JsonNode value, Form form, ArgumentPath place) {
    ValueSchema shape = Objects.requireNonNull(form.member(key));
    JsonNode mended = mend(value, shape, place);
    boolean meansNull = Scalars.meansNull(mended, shape) && !checker.fits(mended, shape);
    Binding binding = checker.binding();
    if (meansNull && checker.fits(NullNode.instance, shape)) {
      changes.add(place, "read as null");
      owner.putNull(key);
    } else if (meansNull && !form.required().contains(key)) {
      changes.add(place, "read as not given");
    } else if (!meansNull && binding != null && binding.covers(form)) {
      JsonNode spelt = binding.spell(key, value, mended);
      if (mended.isTextual() && !spelt.equals(mended)) {
        changes.add(place, "put in quotes");
      }
      owner.set(key, spelt);
    } else {
      owner.set(key, mended);
    }
  }

  /** Not for the elements of an array: [1, 2] could be [[1], [2]] or [[1, 2]]. */
  private JsonNode inArray(JsonNode value, Form form, ArgumentPath place) {
    JsonNode array = form.allows(JsonType.ARRAY) && !place.isElement() ? Lists.from(value) : null;
    int mark = changes.mark();
    changes.add(place, "read as an array");
    JsonNode result = array == null ? null : attempt(array, form, place);
    if (result == null) {
      changes.rollBackTo(mark);
      return value;
    }
    return result;
  }

  /**
   * Mends the candidate in place of the original. It may keep faults inside, which are then named
   * precisely, but must be of the kind asked for: otherwise the original stays, with nothing
   * logged.
   */
  private JsonNode reshape(
      JsonNode original, JsonNode candidate, Form form, ArgumentPath place, String change) {
    int mark = changes.mark();
    changes.add(place, change);
    JsonNode result = mend(candidate, form, place);
    if (checker.fitsOutwardly(result, form)) {
      return result;
    }
    changes.rollBackTo(mark);
    return original;
  }

  private static int count(JsonNode value) {
    int count = 1;
    for (JsonNode member : value) {
      count += count(member);
    }
    return count;
  }
}
