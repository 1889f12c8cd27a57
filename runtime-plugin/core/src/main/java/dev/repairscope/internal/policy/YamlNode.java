package dev.repairscope.internal.policy;

import java.util.List;
import java.util.Set;

/** A policy as it was written, with aliases and merges resolved but nothing interpreted yet. */
public sealed interface YamlNode {
  Place place();

  /** This node in a few words, for a message. */
  String describe();

  /** Whether nothing, or YAML's null, was written. */
  default boolean isNothing() {
    return false;
  }

  /**
   * One value.
   *
   * @param plain written without quotes, so that it can be other than text
   * @param block written on the lines below a {@code |} or {@code >}, which adds a line break
   */
  record Scalar(String text, boolean plain, boolean block, Place place) implements YamlNode {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    Scalar(String text, boolean plain, Place place) {
      this(text, plain, false, place);
    }

    @Override
    public boolean isNothing() {
      return plain && NULLS.contains(text);
    }

    @Override
    public String describe() {
      return isNothing() ? "empty" : Place.quote(text);
    }
  }

  /** A list. */
  record Sequence(List<YamlNode> items, Place place) implements YamlNode {
    @Override
    public String describe() {
      return "a list";
    }
  }

  /** Keys and values in written order. Merged entries come first, and the others override them. */
  record Mapping(List<Entry> entries, Place place) implements YamlNode {
    @Override
    public String describe() {
      return "a set of keys";
    }
  }

  /** A key and its value. A {@code merged} entry came through YAML's {@code <<}. */
  record Entry(String key, YamlNode value, Place place, boolean merged) {}
}
