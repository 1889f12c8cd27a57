package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Sees one reply of the agent's model before LangChain4j does. Of a stream it holds back the last
 * call, which may turn out to be cut off, and text that may turn out to be a call.
 */
final class ReplyGuard {
  private final ChatRequest request;
  private final Supplier<@Nullable ChatRequestParameters> defaults;
  private final List<Runnable> heldText = new ArrayList<>(0);
  private @Nullable StringBuilder start;
  private boolean passesText;
  private @Nullable CompleteToolCall heldCall;
  private Consumer<CompleteToolCall> announce = call -> {};

  ReplyGuard(ChatRequest request, Supplier<@Nullable ChatRequestParameters> defaults) {
    this.request = request;
    this.defaults = defaults;
  }

  /** Sets how the calls of a stream are passed on. */
  ReplyGuard announcingTo(Consumer<CompleteToolCall> stream) {
    announce = stream;
    return this;
  }

  void onText(String text, Runnable passOn) {
    heldText.add(passOn);
    if (!passesText) {
      start = start == null ? new StringBuilder(text) : start.append(text);
      passesText = !TextCalls.mayBecomeOne(start, request);
    }
    if (passesText) {
      releaseText();
    }
  }

  /** A call that another one follows is whole. */
  void onPartOfCall(int index) {
    releaseText();
    if (heldCall != null && heldCall.index() != index) {
      releaseCall(UnaryOperator.identity());
    }
  }

  void onCall(CompleteToolCall call) {
    releaseText();
    releaseCall(UnaryOperator.identity());
    heldCall = call;
  }

  /** Passes on what is still held, and returns the reply as LangChain4j should have it. */
  ChatResponse onEnd(ChatResponse response) {
    AiMessage reply = response.aiMessage();
    if (!reply.hasToolExecutionRequests()) {
      Optional<ToolExecutionRequest> standIn = TextCalls.standInFor(reply, request);
      if (standIn.isPresent()) {
        heldText.clear();
        announce.accept(new CompleteToolCall(0, standIn.get()));
        return withMessage(
            response,
            reply.toBuilder().text(null).toolExecutionRequests(List.of(standIn.get())).build());
      }
    }
    releaseText();
    if (!reply.hasToolExecutionRequests() || !CutOffs.isCutOff(response, request, defaults)) {
      releaseCall(UnaryOperator.identity());
      return response;
    }
    releaseCall(CutOffs::asWritten);
    List<ToolExecutionRequest> calls = new ArrayList<>(reply.toolExecutionRequests());
    calls.set(calls.size() - 1, CutOffs.asWritten(calls.get(calls.size() - 1)));
    return withMessage(response, reply.toBuilder().toolExecutionRequests(calls).build());
  }

  void releaseText() {
    List<Runnable> held = List.copyOf(heldText);
    heldText.clear();
    held.forEach(Runnable::run);
  }

  private void releaseCall(UnaryOperator<ToolExecutionRequest> change) {
    CompleteToolCall held = heldCall;
    heldCall = null;
    if (held != null) {
      announce.accept(
          new CompleteToolCall(held.index(), change.apply(held.toolExecutionRequest())));
    }
  }

  private static ChatResponse withMessage(ChatResponse response, AiMessage message) {
    return ChatResponse.builder().aiMessage(message).metadata(response.metadata()).build();
  }
}
