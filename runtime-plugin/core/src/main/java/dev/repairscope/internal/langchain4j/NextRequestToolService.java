package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.RunReport.Outcome;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Ends each round on a release that stores results without asking its tool service. The round's
 * rollback and its true history are then made up just before the next request, or at the end.
 */
final class NextRequestToolService extends RepairingToolService {

  /** It alone is told to roll back, so that the real service never does. */
  private final ToolService shadow = new ToolService();

  NextRequestToolService(AiServiceContext service, Core core, Team team) {
    super(service, core, team);
  }

  @Override
  public void tools(Collection<Object> objects) {
    super.tools(objects);
    shadow.tools(objects);
  }

  @Override
  public void compensateOnToolErrors(boolean compensate) {
    shadow.compensateOnToolErrors(compensate);
    user.compensates = compensate;
  }

  /** LangChain4j alone decides here whether a result goes to the caller, by its error flag. */
  @Override
  ToolExecutionResult resultFor(AnsweredCall answer, ToolServiceContext tools) {
    ToolExecutionResult plain = answer.orThrow();
    if (tools.returnBehavior(answer.ran().name()) == ReturnBehavior.TO_LLM) {
      return answer.notedResult();
    }
    return answer.kind().isNotice()
        ? Results.copy(answer.notedResult()).isError(true).build()
        : plain;
  }

  @Override
  void stopping(InvocationContext context, Invocation invocation, Outcome outcome) {
    if (outcome == Outcome.COMPLETED && invocation.transcript().hasOpenRound()) {
      invocation.transcript().returnedImmediately();
      mendMemory(context, invocation.transcript().closeRound());
    }
    super.stopping(context, invocation, outcome);
  }

  @Override
  CompletableFuture<Void> rollBack(
      Invocation invocation, InvocationContext context, String failedTool) {
    List<Transcript.Undoable> ran = invocation.transcript().takeUndoable();
    if (!ran.isEmpty()) {
      List<ToolExecutionRequest> requests = new ArrayList<>();
      List<ToolExecutionResult> results = new ArrayList<>();
      for (Transcript.Undoable execution : ran) {
        // LangChain4j tells the calls of a round apart by their ids, which a model need not give.
        requests.add(
            execution.request().toBuilder()
                .id(execution.request().id() + "/" + requests.size())
                .build());
        results.add(execution.result());
        compensations.await(requests.get(requests.size() - 1), execution.compensation());
      }
      compensations.watch(shadow);
      requests.add(ToolExecutionRequest.builder().id("failed").name(failedTool).build());
      results.add(ToolExecutionResult.builder().isError(true).resultText("failed").build());
      noteRolledBack(invocation, ran, ShadowRound.show(shadow, requests, results, context));
      compensations.forget(requests);
    }
    return CompletableFuture.completedFuture(null);
  }

  /** The messages of a request, after the round that LangChain4j has just stored is put right. */
  @Override
  List<ChatMessage> endRound(
      InvocationContext context, Invocation invocation, List<ChatMessage> messages) {
    Transcript transcript = invocation.transcript();
    if (transcript.hasOpenRound()) {
      tellOfFailedRound(context);
      transcript.failedTool().ifPresent(failed -> rollBack(invocation, context, failed).join());
      History.Edit edit = transcript.closeRound();
      if (!edit.applyTo(messages).equals(messages)) {
        mendMemory(context, edit);
        transcript.lastingEdits().add(edit);
      }
    }
    // Without a chat memory, LangChain4j builds each request from a list that we cannot reach.
    List<ChatMessage> mended = messages;
    for (History.Edit edit : transcript.lastingEdits()) {
      mended = edit.applyTo(mended);
    }
    if (service.hasChatMemory()) {
      transcript.lastingEdits().clear();
    }
    return mended;
  }
}
