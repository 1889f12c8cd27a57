package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Place.didYouMean;
import static dev.repairscope.internal.policy.Place.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.arguments.WrittenArguments;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One call of a remedy. Its text values may refer to the failed call, {@code ${args.order.id}}, and
 * to groups of the rule's pattern, {@code ${match.1}}. A doubled dollar sign is no reference.
 *
 * <p>Values are put into the JSON tree in one pass, so what a tool or a model wrote can neither add
 * an argument nor be taken for another reference.
 */
public final class RemedyCall {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{([^}]*+)(}?)");
  private static final Pattern ARGS_PATH = Pattern.compile("args(?:\\.[^.\\s\\[\\]${]++)++");
  private static final String MATCH = "match.";

  private final String tool;
  private final JsonNode template;

  private RemedyCall(String tool, JsonNode template) {
    this.tool = tool;
    this.template = template;
  }

  static RemedyCall of(Section call) {
    return new RemedyCall(
        call.get(PolicyKeys.CALL), call.find(PolicyKeys.ARGUMENTS).orElseGet(JSON::objectNode));
  }

  /** The tool to call. */
  public String tool() {
    return tool;
  }

  /** The arguments as JSON text, typed for a tool, or empty if a reference is missing or null. */
  public Optional<String> arguments(
      JsonNode failedArguments, Map<String, String> groups, ArgumentSchema schema) {
    return fill(template, reference -> valueOf(reference, failedArguments, groups))
        .map(filled -> WrittenArguments.typed(filled, template, schema, ArgumentJson::write))
        .map(ArgumentJson::write);
  }

  /** The values that the references take from a failure. */
  public List<JsonNode> references(JsonNode failedArguments, Map<String, String> groups) {
    List<JsonNode> values = new ArrayList<>();
    fill(template, reference -> valueOf(reference, failedArguments, groups).filter(values::add));
    return values;
  }

  private static Optional<JsonNode> valueOf(
      String reference, JsonNode arguments, Map<String, String> groups) {
    if (reference.startsWith(MATCH)) {
      return Optional.ofNullable(groups.get(reference.substring(MATCH.length())))
          .map(JSON::textNode);
    }
    String pointer =
        reference
            .substring("args".length())
            .replace("~", "~0")
            .replace("/", "~1")
            .replace('.', '/');
    return Optional.of(arguments.at(pointer)).filter(v -> !v.isMissingNode() && !v.isNull());
  }

  private static Optional<JsonNode> fill(
      JsonNode node, Function<String, Optional<JsonNode>> values) {
    if (node.isObject()) {
      ObjectNode object = JSON.objectNode();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        fill(field.getValue(), values).ifPresent(value -> object.set(field.getKey(), value));
      }
      return object.size() == node.size() ? Optional.of(object) : Optional.empty();
    }
    if (node.isArray()) {
      ArrayNode array = JSON.arrayNode();
      node.forEach(item -> fill(item, values).ifPresent(array::add));
      return array.size() == node.size() ? Optional.of(array) : Optional.empty();
    }
    return node.isTextual() ? fillText(node.textValue(), values) : Optional.of(node);
  }

  private static Optional<JsonNode> fillText(
      String text, Function<String, Optional<JsonNode>> values) {
    Matcher reference = REFERENCE.matcher(text);
    StringBuilder filled = new StringBuilder();
    while (reference.find()) {
      String replacement = "${";
      if (reference.group(1) != null) {
        Optional<JsonNode> value = values.apply(reference.group(1).strip());
        if (value.isEmpty() || reference.group().equals(text)) {
          return value;
        }
        replacement = value.get().isTextual() ? value.get().textValue() : value.get().toString();
      }
      reference.appendReplacement(filled, Matcher.quoteReplacement(replacement));
    }
    return Optional.of(JSON.textNode(reference.appendTail(filled).toString()));
  }

  /** Refuses a reference that could never have a value. */
  static void check(Setting<JsonNode> arguments, List<String> groups) {
    List<String> allowed = new ArrayList<>(List.of("${args.NAME}"));
    groups.forEach(group -> allowed.add("${" + MATCH + group + "}"));
    check(arguments.value(), allowed, arguments.place());
  }

  private static void check(JsonNode node, List<String> allowed, Place place) {
    node.forEach(child -> check(child, allowed, place));
    Matcher reference = REFERENCE.matcher(node.isTextual() ? node.textValue() : "");
    while (reference.find()) {
      if (reference.group(1) == null) {
        continue;
      }
      String name = reference.group(1).strip();
      boolean known = ARGS_PATH.matcher(name).matches() || allowed.contains("${" + name + "}");
      if (!known || reference.group(2).isEmpty()) {
        List<String> near = new ArrayList<>(allowed.subList(1, allowed.size()));
        near.add("${args." + name.substring(name.indexOf('.') + 1) + "}");
        throw place.error(
            "the reference %s can have no value; allowed: %s, or $${ for a plain ${%s"
                .formatted(
                    quote(reference.group()),
                    String.join(", ", allowed),
                    didYouMean(reference.group(), near)));
      }
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof RemedyCall that
        && tool.equals(that.tool)
        && template.equals(that.template);
  }

  @Override
  public int hashCode() {
    return 31 * tool.hashCode() + template.hashCode();
  }

  @Override
  public String toString() {
    return tool + "(" + (template.isEmpty() ? "" : template.toString()) + ")";
  }
}
