package dev.repairscope.cli.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.TraceDecoder;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.RecordedExecutor;
import dev.repairscope.internal.langchain4j.ToolCatalog;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Offers the engine the tools that a recorded run had, with what the recording knows of each. */
final class RecordedTools {
  private static final int MOST_KEPT = 2_000;

  private final PolicyRules policy;
  private final ToolCatalog catalog;
  private final Map<JsonNode, StandIn> known = new HashMap<>();
  private volatile @Nullable Playback playback;

  RecordedTools(Core core) {
    this.policy = core.policy();
    this.catalog = core.newCatalog();
  }

  /** Without schemas, any tool that was called or that the policy would call takes anything. */
  OfferedTools of(RecordedRun run) {
    if (known.size() > MOST_KEPT) {
      known.clear();
    }
    List<JsonNode> tools = run.tools();
    if (tools.isEmpty()) {
      Set<String> names = new LinkedHashSet<>();
      run.calls().forEach(call -> addWithHelpers(call.name(), names));
      tools =
          names.stream()
              .<JsonNode>map(name -> JsonNodeFactory.instance.objectNode().put("name", name))
              .toList();
    }
    List<ToolSpecification> specifications = new ArrayList<>();
    Map<String, ToolExecutor> executors = new HashMap<>();
    for (JsonNode tool : tools) {
      if (!tool.path("name").asText().isBlank()) {
        StandIn standIn = known.computeIfAbsent(tool, StandIn::new);
        specifications.add(standIn.specification);
        executors.put(standIn.specification.name(), standIn);
      }
    }
    return catalog.offer(specifications, executors);
  }

  /** From now on this answers for every tool. */
  void play(Playback next) {
    playback = next;
  }

  private void addWithHelpers(@Nullable String name, Set<String> names) {
    if (name != null && !name.isBlank() && names.add(name)) {
      ToolPolicy tool = policy.forTool(name, null, null);
      addWithHelpers(tool.fallback(), names);
      Optional.ofNullable(tool.write().verify())
          .ifPresent(verify -> addWithHelpers(verify.call().tool(), names));
      tool.failures().stream()
          .flatMap(rule -> rule.remedy().stream())
          .forEach(call -> addWithHelpers(call.tool(), names));
    }
  }

  /** Each parameter stays raw, so that none of its keywords is lost. */
  private static ToolSpecification specificationOf(JsonNode tool) {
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
        .metadata(hints(tool))
        .build();
  }

  private static Map<String, Object> hints(JsonNode tool) {
    return TraceDecoder.constant(Effect.class, tool.path("hinted"))
        .map(
            effect ->
                Map.<String, Object>of(
                    "readOnlyHint",
                    effect == Effect.READ,
                    "idempotentHint",
                    effect == Effect.IDEMPOTENT))
        .orElse(Map.of());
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

  private final class StandIn implements RecordedExecutor {
    private final JsonNode tool;
    private final ToolSpecification specification;

    StandIn(JsonNode tool) {
      this.tool = tool;
      this.specification = specificationOf(tool);
    }

    @Override
    public Tool.Kind kind() {
      return TraceDecoder.constant(Tool.Kind.class, tool.path("kind")).orElse(Tool.Kind.OTHER);
    }

    @Override
    public @Nullable Effect effect() {
      return TraceDecoder.constant(Effect.class, tool.path("annotated")).orElse(null);
    }

    /** The method is not at hand, but the recording shows whether it took the agent's arguments. */
    @Override
    public @Nullable String bind(String parameter, String json) {
      Playback current = playback;
      return current != null && current.subject().passedItsCheck() ? json : null;
    }

    @Override
    public String execute(ToolExecutionRequest request, @Nullable Object memoryId) {
      return executeWithContext(request, null).resultText();
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, @Nullable InvocationContext context) {
      return Objects.requireNonNull(playback).run(request);
    }
  }
}
