package dev.repairscope.internal.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compiles each tool of a service once, and warns once of what the policy leaves open. */
public final class ToolCatalog {
  private static final Logger LOG = LoggerFactory.getLogger(ToolCatalog.class);

  /** Providers may invent names without end. */
  private static final int MAX_TOOLS = 4_096;

  private final Engine engine;
  private final Map<String, Tool> compiled = new ConcurrentHashMap<>();
  private final AtomicBoolean rulesChecked = new AtomicBoolean();

  public ToolCatalog(Engine engine) {
    this.engine = engine;
  }

  /** The tools on offer in one round. */
  public Toolbox toolbox(
      List<ToolSpecification> specifications, Map<String, ToolExecutor> executors) {
    return new Toolbox(this, specifications, executors);
  }

  /** Lists the tools not met before whose effect is undeclared or whose policy cannot work. */
  public void announce(Toolbox toolbox) {
    Set<String> announced = engine.announced();
    if (announced.size() >= MAX_TOOLS || announced.containsAll(toolbox.names())) {
      return;
    }
    List<Tool> tools =
        toolbox.names().stream()
            .sorted()
            .filter(announced::add)
            .flatMap(name -> toolbox.find(name).stream())
            .toList();
    List<String> undeclared =
        tools.stream()
            .filter(tool -> !tool.policy().effectDeclared())
            .map(tool -> Texts.quote(tool.name(), 80))
            .toList();
    if (!undeclared.isEmpty()) {
      LOG.warn(
          "These tools declare no effect, so they are treated as writes and not retried: {}."
              + " Set `effect` in the policy, or annotate them with @ToolEffect.",
          String.join(", ", undeclared));
    }
    tools.forEach(this::warnOfIdleSettings);
  }

  /** Warns, the first time, of names in the policy that match none of these tools. */
  public void checkRules(Toolbox toolbox) {
    if (!rulesChecked.get() && rulesChecked.compareAndSet(false, true)) {
      engine.policy().warningsFor(toolbox.names()).stream()
          .filter(engine.announced()::add)
          .forEach(LOG::warn);
    }
  }

  Tool compile(ToolSpecification specification, ToolExecutor given) {
    ToolExecutor executor = given instanceof Intercepting wrapped ? wrapped.delegate() : given;
    Tool known = compiled.get(specification.name());
    boolean sameSpecification = known != null && known.specification().equals(specification);
    if (known != null && sameSpecification && known.executor() == executor) {
      return known;
    }
    ArgumentSchema schema =
        known != null && sameSpecification ? known.schema() : schemaOf(specification, executor);
    ToolPolicy policy = policyOf(specification, executor);
    Tool tool =
        new Tool(
            specification,
            executor,
            schema,
            policy,
            lostFrozen(specification.name(), schema, policy));
    if (compiled.size() >= MAX_TOOLS) {
      compiled.clear();
    }
    compiled.put(tool.name(), tool);
    return tool;
  }

  /** Stands in for a tool that does not exist, so that its call takes the ordinary path. */
  Tool unknown(String name) {
    return new Tool(
        ToolSpecification.builder().name(name).build(),
        (request, memoryId) -> {
          throw new IllegalStateException("An unknown tool cannot run");
        },
        ArgumentSchema.of(MissingNode.getInstance()),
        engine.policy().forTool(name, null, null),
        List.of());
  }

  private void warnOfIdleSettings(Tool tool) {
    String name = Texts.quote(tool.name(), 80);
    if (!tool.lostFrozen().isEmpty()) {
      LOG.warn(
          "The policy freezes {}, which {} does not have, so no model may set its arguments."
              + " Its parameters are {}; if they read arg0, arg1, compile with -parameters.",
          tool.lostFrozen(),
          name,
          tool.schema().parameterNames().stream()
              .map(parameter -> Texts.quote(parameter, 80))
              .toList());
    }
    if (tool.policy().approval() && engine.approver() == null) {
      LOG.warn("Repairs of {} need approval, but no approver is set: all will be refused.", name);
    }
  }

  /** A glob or the defaults may well freeze a name that only some tools have. */
  private List<String> lostFrozen(String tool, ArgumentSchema schema, ToolPolicy policy) {
    Set<String> parameters = schema.parameterNames();
    if (policy.frozen().isEmpty() || parameters.isEmpty()) {
      return List.of();
    }
    Section own = engine.policy().tools().get(tool);
    boolean meantForIt = own != null && own.find(PolicyKeys.FROZEN).isPresent();
    if (!meantForIt && !parameters.contains("arg0")) {
      return List.of();
    }
    return policy.frozen().stream()
        .filter(
            frozen ->
                parameters.stream().noneMatch(parameter -> Frozen.concerns(frozen, parameter)))
        .toList();
  }

  private static ArgumentSchema schemaOf(ToolSpecification specification, ToolExecutor executor) {
    JsonNode parameters =
        ArgumentJson.parse(Tool.jsonOf(specification))
            .map(tool -> tool.path("parameters"))
            .orElse(MissingNode.getInstance());
    if (executor instanceof DefaultToolExecutor) {
      parameters.forEach(ToolCatalog::letRecursionEnd);
    }
    return ArgumentSchema.of(parameters, specification.name());
  }

  /** LangChain4j requires the field by which a class refers to itself, so no value could fit. */
  private static void letRecursionEnd(JsonNode schema) {
    if (schema.path("required") instanceof ArrayNode required) {
      required.removeIf(name -> schema.path("properties").path(name.asText()).has("$ref"));
    }
    schema.forEach(ToolCatalog::letRecursionEnd);
  }

  private ToolPolicy policyOf(ToolSpecification specification, ToolExecutor executor) {
    ToolEffect annotation =
        executor instanceof DefaultToolExecutor method
            ? method.originalMethod().getAnnotation(ToolEffect.class)
            : null;
    Effect own = executor instanceof DeclaresEffect declaring ? declaring.effect() : null;
    return engine
        .policy()
        .forTool(
            specification.name(),
            annotation == null ? own : annotation.value(),
            hintedEffect(specification.metadata()));
  }

  private static @Nullable Effect hintedEffect(Map<String, Object> hints) {
    if (Objects.equals(hints.get("readOnlyHint"), true)) {
      return Effect.READ;
    }
    if (Objects.equals(hints.get("idempotentHint"), true)) {
      return Effect.IDEMPOTENT;
    }
    return hints.containsKey("readOnlyHint") || hints.containsKey("destructiveHint")
        ? Effect.WRITE
        : null;
  }
}
