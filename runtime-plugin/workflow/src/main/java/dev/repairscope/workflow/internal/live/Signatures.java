package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.text.Texts;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Describes tools in few tokens. Only a parameter that is more than a type keeps its schema. */
final class Signatures {
  private Signatures() {}

  /** In order of name, so that the start of a request repeats and a provider can cache it. */
  static String of(Toolbox toolbox, Predicate<Tool> offered) {
    return toolbox.names().stream()
        .sorted()
        .flatMap(name -> toolbox.find(name).stream())
        .filter(offered)
        .map(Signatures::of)
        .collect(Collectors.joining("\n", "Tools:\n", ""));
  }

  private static String of(Tool tool) {
    JsonNode definition = ArgumentJson.parse(tool.definition()).orElseThrow();
    JsonNode schema = definition.path("parameters");
    Set<String> required =
        schema.path("required").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
    String parameters =
        schema
            .path("properties")
            .propertyStream()
            .map(
                it ->
                    it.getKey()
                        + (required.contains(it.getKey()) ? ": " : "?: ")
                        + typeOf(it.getValue()))
            .collect(Collectors.joining(", "));
    String description = definition.path("description").asText();
    return tool.name()
        + "("
        + (schema.has("$defs") ? schema.toString() : parameters)
        + ")"
        + (tool.writes() ? " write" : "")
        + (description.isBlank() ? "" : " " + Texts.quote(description, Integer.MAX_VALUE));
  }

  private static String typeOf(JsonNode schema) {
    return schema.size() == 1 && schema.path("type").isTextual()
        ? schema.path("type").asText()
        : schema.toString();
  }
}
