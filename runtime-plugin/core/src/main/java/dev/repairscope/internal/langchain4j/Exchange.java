package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.engine.Compensation;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call of the agent and its answer, as chat history has them or should. */
final class Exchange {
  private final Transcript transcript;
  private final ToolExecutionRequest sent;
  private final List<Undone> undone = new ArrayList<>(0);
  private final CompletableFuture<AnsweredCall> over = new CompletableFuture<>();
  private final Queue<ToolExecutionRequest> started = new ConcurrentLinkedQueue<>();
  private volatile @Nullable AnsweredCall answer;
  private boolean withoutNote;
  private @Nullable ToolExecutionResultMessage stored;

  private record Undone(ToolExecutionResult result, String notice) {}

  Exchange(Transcript transcript, ToolExecutionRequest sent) {
    this.transcript = transcript;
    this.sent = sent;
  }

  ToolExecutionRequest sent() {
    return sent;
  }

  /** The request that history should keep. */
  ToolExecutionRequest ran() {
    AnsweredCall given = answer;
    return given != null
        ? given.ran()
        : started.stream()
            .filter(this::isOwn)
            .reduce(History.wellFormed(sent), (before, after) -> after);
  }

  /** Notes an execution, of which history must tell even if the run ends before the answer. */
  void starts(ToolExecutionRequest request) {
    started.add(request);
  }

  @Nullable AnsweredCall answer() {
    return answer;
  }

  AnsweredCall answer(AnsweredCall given) {
    answer = given;
    return given;
  }

  /** Done when the work on this call has ended, in whatever way. */
  CompletableFuture<AnsweredCall> over() {
    return over;
  }

  void ended(@Nullable AnsweredCall given, @Nullable Throwable error) {
    if (error == null) {
      over.complete(given);
    } else {
      over.completeExceptionally(error);
    }
  }

  boolean is(Answer.Kind kind) {
    AnsweredCall given = answer;
    return given != null && given.kind() == kind;
  }

  boolean isAbandoned() {
    return transcript.isAbandoned();
  }

  /** Notes an execution for this call, its own or a repair's, that a rollback may have to undo. */
  void succeeded(
      ToolExecutionRequest request, ToolExecutionResult result, Compensation compensation) {
    transcript.mayUndo(new Transcript.Undoable(this, request, result, compensation));
  }

  /**
   * Keeps a rollback from undoing what a compensating method, called as a tool with these
   * arguments, has undone.
   */
  void undid(String tool, @Nullable String arguments) {
    transcript.spare(this, tool, arguments);
  }

  /** The result went to the caller. A later turn still hears of any other calls that ran. */
  void returnedImmediately() {
    withoutNote = is(Answer.Kind.SUCCESS);
  }

  void rolledBack(ToolExecutionResult result, String notice) {
    undone.add(new Undone(result, notice));
  }

  /** Word of what was rolled back, for another message than this call's own result. */
  String takeRollbacks() {
    String notices =
        undone.stream()
            .map(Undone::notice)
            .collect(Collectors.joining("; ", "about the earlier call " + sent.id() + ": ", ""));
    undone.clear();
    return notices;
  }

  @Nullable ToolExecutionResultMessage stored() {
    return stored;
  }

  /** The message for history, which is remembered so that a rollback can find it there. */
  ToolExecutionResultMessage store() {
    AnsweredCall given = answer;
    stored = given == null ? History.unanswered(sent, othersStarted()) : message(given);
    return stored;
  }

  private List<String> othersStarted() {
    return started.stream()
        .filter(request -> !isOwn(request))
        .map(ToolExecutionRequest::name)
        .distinct()
        .toList();
  }

  private boolean isOwn(ToolExecutionRequest request) {
    return request.name().equals(sent.name());
  }

  @SuppressWarnings("ReferenceEquality") // two executions can have equal results
  private ToolExecutionResultMessage message(AnsweredCall given) {
    List<Content> contents = given.result().resultContents();
    boolean isError = given.result().isError();
    List<String> notes = new ArrayList<>(0);
    if (!withoutNote && !given.note().isEmpty()) {
      notes.add(given.note());
    }
    for (Undone execution : undone) {
      if (execution.result == given.result()) {
        contents = List.of(TextContent.from(execution.notice));
        isError = true;
      } else {
        notes.add(execution.notice);
      }
    }
    return ToolExecutionResultMessage.builder()
        .id(sent.id())
        .toolName(given.ran().name())
        .contents(notes.isEmpty() ? contents : Results.noted(contents, String.join("; ", notes)))
        .isError(isError)
        .attributes(given.result().attributes())
        .build();
  }
}
