package dev.repairscope.cli.replay;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.FailureKind;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.internal.failure.RecordedError;
import dev.repairscope.internal.langchain4j.ExecutorHost;
import dev.repairscope.internal.langchain4j.Model;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tools and the repair model for the replay of one call. A repair gets an answer only while its
 * calls are the very ones that the recording has next. It may pass over recorded calls of tools
 * that the policy declares reads, and over nothing else, since anything else may be why the retry
 * worked.
 */
final class Playback extends ExecutorHost {
  private final List<RecordedCall> calls;
  private final int start;
  private final Predicate<String> isRead;
  private final List<RecordedCall> followed = new ArrayList<>();
  private final List<String> ran = new ArrayList<>();
  private int next;
  private @Nullable ToolExecutionRequest first;
  private boolean leftRecording;
  private long promptTokens;

  Playback(
      OfferedTools tools,
      ToolExecutionRequest sent,
      List<RecordedCall> calls,
      int start,
      Predicate<String> isRead) {
    super(tools, sent, InvocationContext.builder().build(), null);
    this.calls = calls;
    this.start = start;
    this.isRead = isRead;
    this.next = start + 1;
  }

  synchronized ToolExecutionResult run(ToolExecutionRequest request) {
    RecordedCall subject = calls.get(start);
    String key = RecordedCall.key(request.name(), request.arguments());
    if (first == null) {
      first = request;
      if (!subject.failed() || key.equals(subject.key())) {
        return outcome(subject);
      }
    }
    ran.add(request.name() + " " + request.arguments());
    for (int index = next; index < calls.size() && !leftRecording; index++) {
      RecordedCall recorded = calls.get(index);
      if (recorded.key().equals(key)) {
        next = index + 1;
        followed.add(recorded);
        return outcome(recorded);
      }
      if (!isRead.test(recorded.tool())) {
        break;
      }
    }
    leftRecording = true;
    throw new RecordedError("", List.of(), FailureKind.FATAL);
  }

  /** What the tool was first called with; empty if it was never called. */
  Optional<ToolExecutionRequest> firstRequest() {
    return Optional.ofNullable(first);
  }

  /** The calls made beyond the recorded one. */
  List<String> ran() {
    return ran;
  }

  /** The later recorded calls that answered them. */
  List<RecordedCall> followed() {
    return followed;
  }

  boolean leftRecording() {
    return leftRecording;
  }

  /** An estimate of what the repair model was sent; 0 if it was not asked. */
  long promptTokens() {
    return promptTokens;
  }

  @Override
  protected Optional<Model> agentModel() {
    return Optional.of(
        request -> {
          promptTokens += Usage.estimate(request);
          return CompletableFuture.completedFuture(
              ChatResponse.builder().aiMessage(AiMessage.from("not replayed")).build());
        });
  }

  private static ToolExecutionResult outcome(RecordedCall call) {
    String text = call.node().output();
    FailureKind kind = call.kind().orElse(FailureKind.STATE);
    if (!call.thrown().isEmpty() || kind == FailureKind.FATAL) {
      RecordedError error = new RecordedError(text, call.thrown(), kind);
      throw call.neverRan() ? new ToolArgumentsException(error) : error;
    }
    return ToolExecutionResult.builder().isError(call.flagged()).resultText(text).build();
  }
}
