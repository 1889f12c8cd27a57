package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A round's tools, with every look-up of an executor, even for an unknown name, led to ours.
 * LangChain4j adds tools by copying this context, and each copy is a dispatch too.
 */
final class Dispatch extends ToolServiceContext {
  private final ToolServiceContext original;
  private final Function<ToolServiceContext, Dispatch> ofCopy;
  private final Runnable beforeRequest;
  private final Map<String, ToolExecutor> executors;

  /** {@code beforeRequest} runs whenever LangChain4j reads the tools that go into a request. */
  Dispatch(
      ToolServiceContext original,
      Function<String, @Nullable ToolExecutor> executorFor,
      Function<ToolServiceContext, Dispatch> ofCopy,
      Runnable beforeRequest) {
    super(original.toBuilder());
    this.original = original;
    this.ofCopy = ofCopy;
    this.beforeRequest = beforeRequest;
    this.executors =
        new AbstractMap<>() {
          @Override
          public @Nullable ToolExecutor get(@Nullable Object name) {
            return executorFor.apply(String.valueOf(name));
          }

          /** A copy gets the executors as LangChain4j made them, so that none is wrapped twice. */
          @Override
          public Set<Entry<String, ToolExecutor>> entrySet() {
            return original.toolExecutors().entrySet();
          }
        };
  }

  @Override
  public Map<String, ToolExecutor> toolExecutors() {
    return executors;
  }

  @Override
  public List<ToolSpecification> effectiveTools() {
    beforeRequest.run();
    return original.effectiveTools();
  }

  @Override
  public Builder toBuilder() {
    Builder copy =
        new Builder() {
          @Override
          public ToolServiceContext build() {
            return ofCopy.apply(super.build());
          }
        };
    return copy.effectiveTools(original.effectiveTools())
        .availableTools(original.availableTools())
        .toolExecutors(original.toolExecutors())
        .returnBehaviors(original.returnBehaviors())
        .dynamicToolProviders(original.dynamicToolProviders());
  }
}
