package dev.repairscope.internal.policy;

/** What a key's value may be: how it is read, printed and inherited. */
public interface Shape<T> {
  /**
   * Reads a value, or throws a {@code PolicyException}.
   *
   * @param path the dotted keys that lead here, for messages
   */
  T read(YamlNode node, String path);

  /** The value in its clean spelling, as maps, lists, strings, numbers and booleans. */
  Object write(T value);

  /** The value when {@code own} is given on top of {@code inherited}. */
  default T merge(T inherited, T own) {
    return own;
  }

  /** Whether a key with nothing after it counts as not given. */
  default boolean mayBeBlank() {
    return false;
  }
}
