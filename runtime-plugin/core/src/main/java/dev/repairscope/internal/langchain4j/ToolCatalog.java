package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.ToolEffect;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.permit.Frozen;
import dev.repairscope.internal.policy.Approval;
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

  private final Core core;
  private final Map<String, BoundTool> compiled = new ConcurrentHashMap<>();
  private final AtomicBoolean rulesChecked = new AtomicBoolean();

  ToolCatalog(Core core) {
    this.core = core;
  }

  /** The tools on offer in one round. */
  public OfferedTools offer(
      List<ToolSpecification> specifications, Map<String, ToolExecutor> executors) {
    return new OfferedTools(this, specifications, executors);
  }

  /** Lists the tools not met before whose effect is undeclared or whose policy cannot work. */
  public void announce(Toolbox toolbox) {
    Set<String> announced = core.announced();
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
      core.policy().warningsFor(toolbox.names()).stream()
          .filter(core.announced()::add)
          .forEach(LOG::warn);
    }
  }

  Core core() {
    return core;
  }

  BoundTool compile(ToolSpecification specification, ToolExecutor given) {
    ToolExecutor executor = given instanceof Intercepting wrapped ? wrapped.delegate() : given;
    String name = specification.name();
    BoundTool known = compiled.get(name);
    boolean sameSpecification = known != null && known.specification().equals(specification);
    if (known != null && sameSpecification && known.executor() == executor) {
      return known;
    }
    String definition =
        known != null && sameSpecification
            ? known.tool().definition()
            : Messages.jsonOf(specification);
    Tool.Kind kind = kindOf(executor);
    // Two methods may have one specification and still bind it differently.
    ArgumentSchema schema =
        known != null
                && sameSpecification
                && known.executor().getClass() == executor.getClass()
                && !(executor instanceof DefaultToolExecutor
                    || executor instanceof RecordedExecutor)
            ? known.tool().schema()
            : ToolSchemas.of(specification, definition, kind, executor);
    Tool.Claims claims = claimsOf(specification, executor);
    ToolPolicy policy = core.policy().forTool(name, claims.annotated(), claims.hinted());
    Tool tool =
        new Tool(
            name,
            kind,
            definition,
            schema,
            policy,
            Frozen.lost(core.policy(), name, definition, policy),
            claims);
    if (compiled.size() >= MAX_TOOLS) {
      compiled.clear();
    }
    BoundTool bound = new BoundTool(tool, specification, executor);
    compiled.put(name, bound);
    return bound;
  }

  /** MCP is known by name, since it is not a dependency. */
  static Tool.Kind kindOf(ToolExecutor executor) {
    if (executor.getClass() == DefaultToolExecutor.class) {
      return Tool.Kind.METHOD;
    }
    if (executor instanceof RecordedExecutor recorded) {
      return recorded.kind();
    }
    if (executor instanceof WorkflowTools.Runner) {
      return Tool.Kind.WORKFLOW;
    }
    return executor.getClass().getName().startsWith("dev.langchain4j.mcp.")
        ? Tool.Kind.MCP
        : Tool.Kind.OTHER;
  }

  private void warnOfIdleSettings(Tool tool) {
    String name = Texts.quote(tool.name(), 80);
    if (!tool.lostNames().isEmpty()) {
      LOG.warn(
          "The policy restricts {}, which {} does not have, so no model may set its arguments."
              + " Its parameters are {}; if they read arg0, arg1, compile with -parameters.",
          Texts.printable(tool.lostNames().toString()),
          name,
          tool.schema().parameterNames().stream()
              .map(parameter -> Texts.quote(parameter, 80))
              .toList());
    }
    if (tool.policy().approval() != Approval.NEVER && core.engine().approver() == null) {
      LOG.warn(
          "The policy asks for approval of {}, but no approver is set, so each such call is refused.",
          name);
    }
  }

  private static Tool.Claims claimsOf(ToolSpecification specification, ToolExecutor executor) {
    ToolEffect annotation =
        executor instanceof DefaultToolExecutor method
            ? MethodBinder.methodOf(method).getAnnotation(ToolEffect.class)
            : null;
    Effect own = executor instanceof DeclaresEffect declaring ? declaring.effect() : null;
    return new Tool.Claims(
        annotation == null ? own : annotation.value(), hintedEffect(specification.metadata()));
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
