package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.call.Agent;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Host;
import dev.repairscope.internal.call.Intercepting;
import dev.repairscope.internal.call.Results;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.repair.Answer;
import dev.repairscope.internal.repair.Interceptor;
import dev.repairscope.internal.repair.ObservedExecutor;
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
    Toolbox toolbox,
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
    CallSite site = new CallSite(agent, toolbox, new Host.Plain(context, executor), request);
    CompletableFuture<ToolExecutionResult> result;
    if (wrapper.engine().policy().observeOnly()) {
      ToolExecutor observed = new ObservedExecutor(delegate, (sameRequest, sameContext) -> site);
      result =
          executor == null
              ? Threads.guarded(
                  () ->
                      CompletableFuture.completedFuture(
                          observed.executeWithContext(request, context)))
              : observed.executeAsync(request, context);
    } else {
      result = Interceptor.answer(site).thenApply(answer -> resultOf(answer, request));
    }
    return context.invocationId() != null
        ? result
        : result.whenComplete(
            (value, error) -> agent.finish(error == null ? Outcome.COMPLETED : Outcome.FAILED));
  }

  private ToolExecutionResult resultOf(Answer answer, ToolExecutionRequest request) {
    ToolExecutionResult plain = answer.orThrow();
    ToolExecutionResult result = immediate ? plain : answer.notedResult();
    if (immediate && answer.kind() == Answer.Kind.NOTICE) {
      result = result.toBuilder().isError(true).build();
    }
    if (answer.ran().arguments().equals(request.arguments())) {
      return result;
    }
    Map<String, Object> attributes = new HashMap<>(result.attributes());
    attributes.put(ARGUMENTS_THAT_RAN, answer.ran().arguments());
    return result.toBuilder().attributes(attributes).build();
  }
}
