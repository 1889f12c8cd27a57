package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Observer;
import dev.repairscope.internal.engine.Threads;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** An executor that behaves just as its delegate does, under an {@link Observer}. */
record ObservedExecutor(
    ToolExecutor delegate, OfferedTools tools, Function<InvocationContext, Agent> agents)
    implements ToolExecutor {

  @Override
  public String execute(ToolExecutionRequest request, Object memoryId) {
    return delegate.execute(request, memoryId);
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, InvocationContext context) {
    return Threads.valueOf(
        watch(
            request,
            context,
            () ->
                CompletableFuture.completedFuture(delegate.executeWithContext(request, context))));
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, InvocationContext context) {
    return watch(request, context, () -> delegate.executeAsync(request, context));
  }

  /** Runs the tool, and passes on its very result or exception. */
  private CompletableFuture<ToolExecutionResult> watch(
      ToolExecutionRequest request,
      InvocationContext context,
      Supplier<CompletableFuture<ToolExecutionResult>> tool) {
    ExecutorHost host = new ExecutorHost(tools, request, context, null);
    Observer observer = new Observer(host.arrive(agents.apply(context), null));
    CompletableFuture<ToolExecutionResult> result =
        Threads.guarded(() -> observer.during(() -> host.hosting(tool)));
    return result
        .thenApply(Returned::of)
        .whenComplete(observer::ended)
        .handle((seen, error) -> result)
        .thenCompose(same -> same);
  }
}
