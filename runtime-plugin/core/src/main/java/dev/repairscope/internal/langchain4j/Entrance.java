package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.engine.Threads;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The one executor that LangChain4j finds, whatever name it looks up. It leads to the driver. */
record Entrance(RepairingToolService tools, ToolServiceContext round, OfferedTools offered)
    implements ToolExecutor {

  @Override
  public String execute(ToolExecutionRequest request, Object memoryId) {
    throw new UnsupportedOperationException("AI services call executeWithContext");
  }

  /**
   * The way in for a plain method. LangChain4j hands the cause of what is thrown here to our
   * handler.
   */
  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, InvocationContext context) {
    try {
      return answerNow(request, context, CallingMode.BLOCKING);
    } catch (RuntimeException abort) {
      throw new ToolExecutionException(abort);
    }
  }

  ToolExecutionResult answerNow(
      ToolExecutionRequest request, InvocationContext context, CallingMode mode) {
    Invocation invocation = tools.invocation(context);
    return tools.resultFor(
        Threads.valueOf(answer(invocation, invocation.transcript().begin(request), context, mode)),
        round);
  }

  CompletableFuture<AnsweredCall> answer(
      Invocation invocation, Exchange exchange, InvocationContext context, CallingMode mode) {
    Transcript transcript = invocation.transcript();
    Optional<Exchange> first = transcript.earlierCopyOf(exchange);
    CompletableFuture<AnsweredCall> answer =
        first.isPresent()
            ? first.get().over()
            : Threads.guarded(() -> drive(invocation, exchange, context, mode));
    CompletableFuture<AnsweredCall> noted =
        answer.thenApply(exchange::answer).whenComplete(exchange::ended);
    // Of equal calls without ids LangChain4j waits for one only, so that one waits for the rest.
    return History.hasId(exchange.sent())
        ? noted
        : noted.thenCompose(
            given -> transcript.allOver(exchange.sent()).handle((all, error) -> given));
  }

  private CompletableFuture<AnsweredCall> drive(
      Invocation invocation, Exchange exchange, InvocationContext context, CallingMode mode) {
    if (TextCalls.isStandIn(exchange.sent())) {
      ToolExecutionResult notice =
          ToolExecutionResult.builder().isError(true).resultText(TextCalls.NOTICE).build();
      return CompletableFuture.completedFuture(
          new AnsweredCall(Answer.Kind.WITHHELD, exchange.sent(), notice, "", null));
    }
    Transformation latest = invocation.latest().get();
    // A tool that the transformer removed runs if it is named, as on stock, but is never guessed
    // at.
    OfferedTools known =
        latest == null || offered.names().contains(Messages.callOf(exchange.sent()).tool())
            ? offered
            : offered.without((name, executor) -> latest.removes(name));
    ServiceHost host =
        new ServiceHost(tools.service, tools.user, known, context, mode, exchange, latest);
    AgentCall call = host.arrive(invocation.agent(), null);
    CompletableFuture<AnsweredCall> answer = host.answer(call);
    if (tools.user.handlesUnknownTools && call.call().tool().kind() == Tool.Kind.UNKNOWN) {
      answer = answer.thenApply(ours -> byUsersStrategy(ours, exchange.sent(), context));
    }
    return answer;
  }

  private AnsweredCall byUsersStrategy(
      AnsweredCall ours, ToolExecutionRequest request, InvocationContext context) {
    try {
      ToolExecutionResult result =
          InvocationContexts.callWith(context, () -> tools.applyToolHallucinationStrategy(request));
      return new AnsweredCall(
          result.isError() ? Answer.Kind.FAILURE : Answer.Kind.WITHHELD,
          ours.ran(),
          result,
          "",
          ours.abort());
    } catch (RuntimeException abort) {
      return ours.aborting(abort);
    }
  }
}
