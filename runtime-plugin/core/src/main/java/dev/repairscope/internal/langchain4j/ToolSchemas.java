package dev.repairscope.internal.langchain4j;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.arguments.Binder;
import dev.repairscope.internal.call.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Compiles a tool's schema, allowing for what LangChain4j's copy of it gets wrong. */
final class ToolSchemas {
  /**
   * What shows that a tool came from an MCP server when the application has wrapped its executor.
   */
  private static final List<String> MCP_METADATA =
      List.of("readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint", "outputSchema");

  private ToolSchemas() {}

  static ArgumentSchema of(
      ToolSpecification tool, String definition, Tool.Kind kind, ToolExecutor executor) {
    ObjectNode parameters =
        ArgumentJson.parse(definition)
            .orElseGet(JsonNodeFactory.instance::objectNode)
            .withObjectProperty("parameters");
    Binder binder = null;
    if (executor instanceof DefaultToolExecutor || kind == Tool.Kind.METHOD) {
      binder =
          executor instanceof DefaultToolExecutor method
              ? MethodBinder.of(method)
              : (Binder) executor;
      nested(parameters).forEach(ToolSchemas::letRecursionEnd);
      if (binder instanceof MethodBinder method
          ? !method.hasParameters()
          : binder != null && parameters.path("properties").isEmpty()) {
        // A method without parameters would ignore a dryRun like any other.
        parameters.putIfAbsent("additionalProperties", BooleanNode.FALSE);
      }
    } else if (kind == Tool.Kind.MCP
        || MCP_METADATA.stream().anyMatch(tool.metadata()::containsKey)) {
      nested(parameters).forEach(ToolSchemas::forgetGuesses);
      openMap(parameters);
    } else {
      nested(parameters).forEach(ToolSchemas::openMap);
    }
    return ArgumentSchema.of(parameters, tool.name(), binder);
  }

  /** LangChain4j requires the field by which a class refers to itself, but no value can end so. */
  private static void letRecursionEnd(ObjectNode schema) {
    if (schema.path("required") instanceof ArrayNode required) {
      required.removeIf(name -> schema.path("properties").path(name.asText()).has("$ref"));
    }
  }

  /** The MCP client writes {@code false} for the schema of a map's values. */
  private static void openMap(ObjectNode schema) {
    if (schema.path("properties").isEmpty() && schema.path("additionalProperties").isBoolean()) {
      schema.remove("additionalProperties");
    }
  }

  /**
   * The MCP client calls whatever has no type an object: a {@code oneOf}, a {@code const}, or any
   * value at all. It also loses the members that {@code allOf}, {@code oneOf}, {@code
   * patternProperties} and {@code additionalProperties} admit. Only the server can check those.
   */
  private static void forgetGuesses(ObjectNode schema) {
    if (!schema.path("type").asText().equals("object")) {
      return;
    }
    if (Stream.of("properties", "required", "additionalProperties")
        .allMatch(keyword -> isAbsent(schema.path(keyword)))) {
      schema.remove("type");
    }
    schema.put("additionalProperties", true);
  }

  private static boolean isAbsent(JsonNode keyword) {
    return keyword.isEmpty() && !keyword.isBoolean();
  }

  /** The schemas within a schema, at any depth. */
  private static List<ObjectNode> nested(JsonNode schema) {
    List<JsonNode> children = new ArrayList<>(List.of(schema.path("items")));
    Stream.of("properties", "$defs", "anyOf")
        .forEach(keyword -> schema.path(keyword).forEach(children::add));
    List<ObjectNode> nested = new ArrayList<>();
    for (JsonNode child : children) {
      if (child instanceof ObjectNode object) {
        nested.add(object);
        nested.addAll(nested(object));
      }
    }
    return nested;
  }
}
