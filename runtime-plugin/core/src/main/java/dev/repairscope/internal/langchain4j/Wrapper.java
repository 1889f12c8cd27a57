package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.repairscope.RunReport;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.engine.Agent;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Wraps providers and executors, and keeps the runs of their calls. Thread-safe. */
public final class Wrapper {
  private final Core core;
  private final ToolCatalog catalog;

  /** Weak, so that a run which nobody finishes goes away with its context. */
  private final Map<UUID, Agent> runs = Collections.synchronizedMap(new WeakHashMap<>());

  public Wrapper(Core core) {
    this.core = core;
    this.catalog = core.newCatalog();
  }

  public Map<ToolSpecification, ToolExecutor> wrap(Map<ToolSpecification, ToolExecutor> executors) {
    OfferedTools toolbox = toolbox(executors);
    Map<ToolSpecification, ToolExecutor> wrapped = new LinkedHashMap<>();
    executors.forEach(
        (specification, executor) ->
            wrapped.put(
                specification, new WrappedExecutor(this, toolbox, executor, List.of(), false)));
    return Collections.unmodifiableMap(wrapped);
  }

  public ToolProvider wrap(ToolProvider provider) {
    return new ToolProvider() {
      @Override
      public @Nullable ToolProviderResult provideTools(ToolProviderRequest request) {
        ToolProviderResult provided = provider.provideTools(request);
        return provided == null ? null : wrap(provided.aiServiceTools(), request.messages());
      }

      @Override
      public boolean isDynamic() {
        return provider.isDynamic();
      }
    };
  }

  public Optional<RunReport> finish(InvocationContext context) {
    return Optional.ofNullable(runs.remove(context.invocationId()))
        .map(
            agent -> {
              agent.finish(Outcome.COMPLETED);
              return agent.run().report(Outcome.COMPLETED);
            });
  }

  /** The run of this context, which begins with its first call. */
  Agent agent(InvocationContext context, List<ChatMessage> messages) {
    UUID id = context.invocationId();
    return id == null
        ? start(UUID.randomUUID(), context, messages)
        : runs.computeIfAbsent(id, unused -> start(id, context, messages));
  }

  private Agent start(UUID id, InvocationContext context, List<ChatMessage> messages) {
    // LangChain4j alone leaves calls without a result at every abort, so that is no sign of a
    // crash.
    return core.startAgent(
        id.toString(),
        Objects.requireNonNullElse(context.methodName(), ""),
        Messages.conversation(
            Origins.ofWrapped(context), context.userMessage(), messages, UnaryOperator.identity()));
  }

  private ToolProviderResult wrap(List<AiServiceTool> tools, List<ChatMessage> messages) {
    Map<ToolSpecification, ToolExecutor> executors = new LinkedHashMap<>();
    tools.forEach(tool -> executors.put(tool.toolSpecification(), tool.toolExecutor()));
    OfferedTools toolbox = toolbox(executors);
    ToolProviderResult.Builder wrapped = ToolProviderResult.builder();
    for (AiServiceTool tool : tools) {
      wrapped.add(
          tool.toolSpecification(),
          new WrappedExecutor(
              this,
              toolbox,
              tool.toolExecutor(),
              messages,
              tool.returnBehavior() != ReturnBehavior.TO_LLM),
          tool.returnBehavior());
    }
    return wrapped.build();
  }

  private OfferedTools toolbox(Map<ToolSpecification, ToolExecutor> executors) {
    Map<String, ToolExecutor> byName = new HashMap<>();
    executors.forEach((specification, executor) -> byName.put(specification.name(), executor));
    OfferedTools toolbox = catalog.offer(List.copyOf(executors.keySet()), byName);
    catalog.announce(toolbox);
    catalog.checkRules(toolbox);
    return toolbox;
  }
}
