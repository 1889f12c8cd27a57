package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.PolicyException;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.YamlNode;
import dev.repairscope.internal.policy.YamlReader;
import dev.repairscope.workflow.WorkflowException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the YAML or JSON that a person or a model wrote. */
public final class Documents {
  private static final Pattern FENCE =
      Pattern.compile("(?msd)^[ \\t]*+```\\w*+[ \\t\\r]*+\\n(.*?)```[ \\t\\r]*+$");
  private static final Pattern BARE_EXPRESSION = Pattern.compile("[:\\[,] ?\\$\\{");

  private Documents() {}

  /** The document, with the line of each value. */
  public static YamlNode read(String text, String source) {

    try {
      return YamlReader.read(text, source);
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
        : new YamlNode.Scalar(
            json.isNumber() ? json.toString() : json.asText(), !json.isTextual(), false, place);
  }

  /** What a reply has in its code fence, or all of it. */
  public static String unfenced(String reply) {
    int first = reply.indexOf("```");
    Matcher fence = FENCE.matcher(reply).region(reply.lastIndexOf('\n', first) + 1, reply.length());
    return (first >= 0 && fence.lookingAt() ? fence.group(1) : reply).stripIndent().strip();
  }

  /** A refusal of what stands at a place. */
  public static WorkflowException fault(Place place, String problem) {
    return new WorkflowException(place.say(problem), null);
  }
}
