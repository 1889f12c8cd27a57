package dev.repairscope.internal.policy;

import java.util.Map;

/** What a key's value may be: how it is read, printed, inherited and described to editors. */
public interface Shape<T> {
  /**
   * Reads a value, or throws a {@code PolicyException}.
   *
   * @param path the dotted keys that lead here, for messages
   */
  T read(YamlNode node, String path);

  /** The value in its clean spelling, as maps, lists, strings, numbers and booleans. */
  Object write(T value);

  /** The JSON Schema of the value. Parts that are used twice go into {@code definitions}. */
  Map<String, Object> schema(Map<String, Object> definitions);

  /** The value when {@code own} is given on top of {@code inherited}. */
  default T merge(T inherited, T own) {
    return own;
  }

  /** Whether a key with nothing after it counts as not given. */
  default boolean mayBeBlank() {
    return false;
  }
}
