package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.PolicyException;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.YamlNode;
import dev.repairscope.internal.policy.YamlReader;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.workflow.WorkflowException;
import dev.repairscope.workflow.internal.expression.Values;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the YAML or JSON that a person or a model wrote. */
public final class Documents {
  private static final Pattern FENCE =
      Pattern.compile("(?ms)^[ \\t]*+```\\w*+[ \\t]*+\\R(.*?)\\R?[ \\t]*+```[ \\t]*+$");
  private static final Pattern NUMBER =
      Pattern.compile(
          "-?(?:0|[1-9]\\d{0,400})(?:\\.\\d{1,400})?(?:[eE](?:\\d{1,2}|[-+]\\d{1,9}))?");
  private static final Pattern BARE_EXPRESSION = Pattern.compile("[:\\[,] ?\\$\\{");

  private Documents() {}

  /** The document, with the line of each value. */
  public static YamlNode read(String text, String source) {
    // JSON may be indented with tabs, which YAML forbids. It has none inside a string.
    boolean json = TextFiles.clean(text).stripLeading().startsWith("{");
    try {
      return YamlReader.read(json ? text.replace('\t', ' ') : text, source);
    } catch (PolicyException e) {
      String hint =
          BARE_EXPRESSION.matcher(text).find()
              ? ". Within { } or [ ], a ${...} needs quotes around it"
              : "";
      throw new WorkflowException(e.getMessage() + hint, e);
    }
  }

  /** JSON that is already parsed, as a document. No limit or quirk of YAML's syntax applies. */
  public static YamlNode of(JsonNode json, Place place) {
    if (json.isObject()) {
      return new YamlNode.Mapping(
          json.propertyStream()
              .map(it -> new YamlNode.Entry(it.getKey(), of(it.getValue(), place), place, false))
              .toList(),
          place);
    }
    return json.isArray()
        ? new YamlNode.Sequence(json.valueStream().map(item -> of(item, place)).toList(), place)
        : new YamlNode.Scalar(json.asText(), !json.isTextual(), false, place);
  }

  /** What a reply has in its code fence, or all of it. */
  public static String unfenced(String reply) {
    int first = reply.indexOf("```");
    Matcher fence = FENCE.matcher(reply).region(reply.lastIndexOf('\n', first) + 1, reply.length());
    return (first >= 0 && fence.lookingAt() ? fence.group(1) : reply).stripIndent().strip();
  }

  /** A value as JSON. Only what JSON would take for a number is one, so 007 stays as it is. */
  public static JsonNode json(YamlNode node) {
    if (node instanceof YamlNode.Mapping mapping) {
      ObjectNode object = Values.JSON.createObjectNode();
      mapping.entries().forEach(entry -> object.set(entry.key(), json(entry.value())));
      return object;
    }
    if (node instanceof YamlNode.Sequence list) {
      return Values.JSON
          .createArrayNode()
          .addAll(list.items().stream().map(Documents::json).toList());
    }
    YamlNode.Scalar scalar = (YamlNode.Scalar) node;
    String text = scalar.block() ? scalar.text().stripTrailing() : scalar.text();
    if (scalar.isNothing()) {
      return NullNode.getInstance();
    }
    if (scalar.plain() && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
      return BooleanNode.valueOf(Boolean.parseBoolean(text));
    }
    return scalar.plain() && NUMBER.matcher(text).matches()
        ? Values.parse(text).orElseThrow()
        : TextNode.valueOf(text);
  }

  /** A refusal of what stands at a place. */
  public static WorkflowException fault(Place place, String problem) {
    return new WorkflowException(place.say(problem), null);
  }
}
