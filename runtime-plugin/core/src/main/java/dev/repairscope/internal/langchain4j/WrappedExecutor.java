package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.RunFailedException;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.engine.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * One tool's executor, with repair.
 *
 * @param messages the conversation so far, where a provider was told it
 * @param immediate whether the result goes straight to the caller, and so takes no note
 */
record WrappedExecutor(
    Wrapper wrapper,
    OfferedTools tools,
    ToolExecutor delegate,
    List<ChatMessage> messages,
    boolean immediate)
    implements Intercepting {

  private static final String ARGUMENTS_THAT_RAN = "repairscope.arguments";

  @Override
  public String execute(ToolExecutionRequest request, @Nullable Object memoryId) {
    InvocationContext context = InvocationContext.builder().chatMemoryId(memoryId).build();
    return Results.text(executeWithContext(request, context).resultContents());
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, @Nullable InvocationContext context) {
    return Threads.valueOf(answer(request, context, null));
  }

  @Override
  public CompletableFuture<ToolExecutionResult> executeAsync(
      ToolExecutionRequest request, @Nullable InvocationContext context) {
    // What follows a wait may be a blocking tool, so it gets a thread and not a shared pool's.
    return answer(request, context, task -> new Thread(task, "repairscope-resumed").start());
  }

  private CompletableFuture<ToolExecutionResult> answer(
      ToolExecutionRequest request,
      @Nullable InvocationContext given,
      @Nullable Executor executor) {
    InvocationContext context = given == null ? InvocationContext.builder().build() : given;
    Agent agent = wrapper.agent(context, messages);

    CompletableFuture<ToolExecutionResult> result;
    if (tools.core().policy().observeOnly()) {
      ToolExecutor observed = new ObservedExecutor(delegate, tools, same -> agent);
      result =
          executor == null
              ? Threads.guarded(
                  () ->
                      CompletableFuture.completedFuture(
                          observed.executeWithContext(request, context)))
              : observed.executeAsync(request, context);
    } else {
      ExecutorHost host =
          new ExecutorHost(tools, request, context, executor) {
            /**
             * The caller's own handler decides who may see an exception, so no repair model does.
             */
            @Override
            protected Handling handlingOf(
                ToolExecutionRequest same, Throwable error, boolean thrown) {
              return thrown ? new Handling.Aborts(error) : Handling.SHOWN;
            }
          };
      result = host.answer(host.arrive(agent, null)).thenApply(answer -> resultOf(answer, request));
    }
    return context.invocationId() != null
        ? result
        : result.whenComplete(
            (value, error) -> agent.finish(error == null ? Outcome.COMPLETED : Outcome.FAILED));
  }

  private ToolExecutionResult resultOf(AnsweredCall answer, ToolExecutionRequest request) {
    if (answer.kind() == Answer.Kind.FAILURE_AFTER_WRITES
        && answer.abort() instanceof Exception error) {
      throw tellingWhatRan(error, Results.text(answer.result().resultContents()));
    }
    ToolExecutionResult plain = answer.orThrow();
    ToolExecutionResult result =
        immediate && answer.kind().succeeded() ? plain : answer.notedResult();
    if (immediate && answer.kind().isNotice()) {
      result = Results.copy(result).isError(true).build();
    }
    if (answer.ran().arguments().equals(request.arguments())) {
      return result;
    }
    Map<String, Object> attributes = new HashMap<>(result.attributes());
    attributes.put(ARGUMENTS_THAT_RAN, answer.ran().arguments());
    return Results.copy(result).attributes(attributes).build();
  }

  /**
   * A service's handler shows the agent the cause of what is thrown. The tool's own exception would
   * leave the agent unaware of what was written on its behalf.
   */
  private static RuntimeException tellingWhatRan(Exception error, String told) {
    return error instanceof RunFailedException ended
        ? new RunFailedException(
            ended.reason(),
            String.valueOf(ended.getMessage()),
            new IllegalStateException(told, ended.getCause()),
            ended.report())
        : new ToolExecutionException(new IllegalStateException(told, error));
  }
}
