package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Observer;
import dev.repairscope.internal.engine.Threads;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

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
            tool -> CompletableFuture.completedFuture(tool.executeWithContext(request, context))));
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, InvocationContext context) {
    return watch(request, context, tool -> tool.executeAsync(request, context));
  }

  /** Runs the tool, and passes on the result or exception that the delegate would give. */
  private CompletableFuture<ToolExecutionResult> watch(
      ToolExecutionRequest request,
      InvocationContext context,
      Function<ToolExecutor, CompletableFuture<ToolExecutionResult>> call) {
    ExecutorHost host = new ExecutorHost(tools, request, context, null);
    Observer observer = new Observer(host.arrive(agents.apply(context), null));
    // The delegate may reduce an exception to its message, which enforce mode would not judge by.
    ToolExecutor runner = MethodExecutors.keepingExceptions(delegate);
    CompletableFuture<ToolExecutionResult> result =
        Threads.guarded(() -> observer.during(() -> host.hosting(() -> call.apply(runner))));
    return result
        .thenApply(Returned::of)
        .whenComplete(observer::ended)
        .handle(
            (seen, error) ->
                error != null
                        && !runner.equals(delegate)
                        && Threads.unwrap(error) instanceof ToolExecutionException thrown
                    ? CompletableFuture.completedFuture(
                        MethodExecutors.resultOf(
                            Objects.requireNonNullElse(thrown.getCause(), thrown), context))
                    : result)
        .thenCompose(same -> same);
  }
}
