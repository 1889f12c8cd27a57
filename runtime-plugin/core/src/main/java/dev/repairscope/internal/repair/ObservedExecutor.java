package dev.repairscope.internal.repair;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** An executor that behaves just as its delegate does, under an {@link Observer}. */
public record ObservedExecutor(
    ToolExecutor delegate, BiFunction<ToolExecutionRequest, InvocationContext, CallSite> sites)
    implements ToolExecutor {

  @Override
  public String execute(ToolExecutionRequest request, Object memoryId) {
    return delegate.execute(request, memoryId);
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, InvocationContext context) {
    return Threads.valueOf(
        new Observer(sites.apply(request, context))
            .watch(
                () ->
                    CompletableFuture.completedFuture(
                        delegate.executeWithContext(request, context))));
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, InvocationContext context) {
    return new Observer(sites.apply(request, context))
        .watch(() -> delegate.executeAsync(request, context));
  }
}
