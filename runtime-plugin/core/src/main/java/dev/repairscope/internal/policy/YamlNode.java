package dev.repairscope.internal.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A policy or a workflow as it was written, with aliases and merges resolved but nothing
 * interpreted yet.
 */
public sealed interface YamlNode {
  Place place();

  /** This node in a few words, for a message. */
  String describe();

  /**
   * This node as a value for a tool. Only what JSON itself would read as a number or a boolean
   * becomes one, so the country {@code NO}, the code {@code 007} and the time {@code 12:30} stay
   * text.
   */
  JsonNode toJson();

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
    private static final Pattern ONE_REFERENCE = Pattern.compile("(?s)\\$\\{(?!.*\\$\\{).*}\n");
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

    @Override
    public JsonNode toJson() {
      if (isNothing()) {
        return NullNode.getInstance();
      }
      if (!plain) {
        // A block that holds one reference alone stands for that value, with its type.
        return TextNode.valueOf(
            block && ONE_REFERENCE.matcher(text).matches() ? text.strip() : text);
      }
      if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
        return BooleanNode.valueOf(Boolean.parseBoolean(text));
      }
      return ArgumentJson.number(text).orElseGet(() -> TextNode.valueOf(text));
    }
  }

  /** A list. */
  record Sequence(List<YamlNode> items, Place place) implements YamlNode {
    @Override
    public String describe() {
      return "a list";
    }

    @Override
    public JsonNode toJson() {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(items.stream().map(YamlNode::toJson).toList());
    }
  }

  /** Keys and values in written order. Merged entries come first, and the others override them. */
  record Mapping(List<Entry> entries, Place place) implements YamlNode {
    @Override
    public String describe() {
      return "a set of keys";
    }

    @Override
    public JsonNode toJson() {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      entries.forEach(entry -> object.set(entry.key(), entry.value().toJson()));
      return object;
    }
  }

  /** A key and its value. A {@code merged} entry came through YAML's {@code <<}. */
  record Entry(String key, YamlNode value, Place place, boolean merged) {}
}
