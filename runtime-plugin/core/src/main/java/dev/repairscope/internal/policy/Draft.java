package dev.repairscope.internal.policy;

import dev.repairscope.internal.policy.YamlNode.Entry;
import dev.repairscope.internal.policy.YamlNode.Mapping;
import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.policy.YamlNode.Sequence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A block of a policy that Java code is building. It becomes the nodes that YAML would give, placed
 * at the caller's own file and line, so both forms are checked alike.
 */
public final class Draft {
  private record Given(Object value, Place place) {}

  private final Map<String, Given> values = new LinkedHashMap<>();
  private final Place place = caller();

  /** Sets a key to a single value, a map, a list or a draft. */
  public void set(Key<?> key, Object value) {
    values.put(key.name(), new Given(Objects.requireNonNull(value, key.name()), caller()));
  }

  /** Adds to the list under a key. */
  public void add(Key<?> key, Collection<?> items) {
    List<Object> all = new ArrayList<>();
    Given before = values.get(key.name());
    if (before != null && before.value() instanceof List<?> earlier) {
      all.addAll(earlier);
    }
    all.addAll(items);
    set(key, all);
  }

  /** The block under a key or a name, which is made on first use. */
  public Draft block(String name) {
    Given before = values.get(name);
    if (before != null && before.value() instanceof Draft block) {
      return block;
    }
    Draft block = new Draft();
    values.put(Objects.requireNonNull(name), new Given(block, block.place));
    return block;
  }

  /** Checks this draft as a whole policy. */
  public PolicyRules build() {
    return PolicyLoader.of(node(this, place, 1));
  }

  private static YamlNode node(@Nullable Object value, Place place, int depth) {
    if (depth > YamlReader.MAX_DEPTH) {
      throw place.error("nested deeper than the limit of " + YamlReader.MAX_DEPTH + " levels");
    }
    List<Entry> entries = new ArrayList<>();
    if (value instanceof Draft draft) {
      draft.values.forEach(
          (key, given) ->
              entries.add(
                  new Entry(
                      key, node(given.value(), given.place(), depth + 1), given.place(), false)));
      return new Mapping(entries, draft.place);
    }
    if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, item) ->
              entries.add(
                  new Entry(String.valueOf(key), node(item, place, depth + 1), place, false)));
      return new Mapping(entries, place);
    }
    if (value instanceof Collection<?> items) {
      return new Sequence(items.stream().map(item -> node(item, place, depth + 1)).toList(), place);
    }
    if (value == null || value instanceof Number || value instanceof Boolean) {
      return new Scalar(String.valueOf(value), true, place);
    }
    if (value instanceof Enum<?> constant) {
      return new Scalar(constant.name(), false, place);
    }
    if (value instanceof CharSequence || value instanceof Duration) {
      return new Scalar(value.toString(), false, place);
    }
    throw place.error(
        "a value has the type %s; allowed: strings, numbers, booleans, enums, lists and maps"
            .formatted(value.getClass().getSimpleName()));
  }

  private static Place caller() {
    return StackWalker.getInstance()
        .walk(frames -> frames.filter(frame -> !isBuilder(frame.getClassName())).findFirst())
        .filter(frame -> frame.getFileName() != null)
        .map(frame -> new Place(frame.getFileName(), frame.getLineNumber()))
        .orElse(new Place("Policy.builder()", 0));
  }

  private static boolean isBuilder(String className) {
    return className.equals(Draft.class.getName())
        || className.equals("dev.repairscope.Policy")
        || className.startsWith("dev.repairscope.Policy$");
  }
}
