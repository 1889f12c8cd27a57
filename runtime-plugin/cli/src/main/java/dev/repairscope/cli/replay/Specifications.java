package dev.repairscope.cli.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tools that a recorded run had on offer, as LangChain4j describes them. */
final class Specifications {
  private static final int MOST_KEPT = 2_000;

  private final PolicyRules policy;
  private final Map<JsonNode, ToolSpecification> known = new HashMap<>();

  Specifications(PolicyRules policy) {
    this.policy = policy;
  }

  /** Without schemas, any tool that was called or that the policy would call takes anything. */
  List<ToolSpecification> of(RecordedRun run) {
    if (known.size() > MOST_KEPT) {
      known.clear();
    }
    if (!run.tools().isEmpty()) {
      return run.tools().stream()
          .filter(tool -> !tool.path("name").asText().isBlank())
          .map(tool -> known.computeIfAbsent(tool, Specifications::specification))
          .toList();
    }
    Set<String> names = new LinkedHashSet<>();
    run.calls().forEach(call -> addWithHelpers(call.name(), names));
    JsonObjectSchema anything = JsonObjectSchema.builder().additionalProperties(true).build();
    return names.stream()
        .map(name -> ToolSpecification.builder().name(name).parameters(anything).build())
        .toList();
  }

  private void addWithHelpers(@Nullable String name, Set<String> names) {
    if (name != null && !name.isBlank() && names.add(name)) {
      ToolPolicy tool = policy.forTool(name, null, null);
      addWithHelpers(tool.fallback(), names);
      tool.failures().stream()
          .flatMap(rule -> rule.remedy().stream())
          .forEach(call -> addWithHelpers(call.tool(), names));
    }
  }

  /** Each parameter stays raw, so that none of its keywords is lost. */
  private static ToolSpecification specification(JsonNode tool) {
    JsonNode schema = tool.path("parameters");
    JsonObjectSchema.Builder parameters =
        JsonObjectSchema.builder()
            .addProperties(raw(schema.path("properties")))
            .definitions(raw(schema.path("$defs")))
            .required(schema.path("required").valueStream().map(JsonNode::asText).toList());
    if (schema.has("additionalProperties")) {
      parameters.additionalProperties(schema.get("additionalProperties").asBoolean(true));
    }
    return ToolSpecification.builder()
        .name(tool.path("name").asText())
        .description(tool.path("description").asText())
        .parameters(parameters.build())
        .build();
  }

  private static Map<String, JsonSchemaElement> raw(JsonNode schemas) {
    Map<String, JsonSchemaElement> elements = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> named : schemas.properties()) {
      JsonNode schema = named.getValue();
      elements.put(
          named.getKey(), JsonRawSchema.from(schema.isObject() ? schema.toString() : "{}"));
    }
    return elements;
  }
}
