package dev.repairscope.properties;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import java.util.List;
import java.util.NoSuchElementException;

/** One thing that a model, a tool or the caller saw. Steps are equal if they saw the same. */
sealed interface Step {
  /** A request to the agent's model begins. Its messages follow. */
  record Requested(ChatRequestParameters parameters) implements Step {
    @Override
    public String toString() {
      return "request";
    }
  }

  /** A message of a request, other than a tool's result. */
  record Shown(String text) implements Step {}

  record Result(String id, String text, boolean isError) implements Step {}

  /** The agent's reply, which has no calls if it is the answer. */
  record Replied(List<Asked> calls) implements Step {}

  record Ran(Call call, Fault fault) implements Step {
    boolean failed() {
      return fault != Fault.NONE;
    }
  }

  record RepairAsked() implements Step {}

  /** A turn is over. The type is that of the exception, or null if the text is the answer. */
  record Ended(Class<?> thrown, String text) implements Step {
    static Ended by(Throwable thrown) {
      return new Ended(thrown.getClass(), thrown.getMessage());
    }

    /** Whether LangChain4j gave up because the window had evicted the question, or everything. */
    boolean isForEviction() {
      return "messages cannot be null or empty".equals(text)
          || NoSuchElementException.class.equals(thrown);
    }
  }

  static Step of(ChatMessage message) {
    if (message instanceof ToolExecutionResultMessage result) {
      return new Result(result.id(), result.text(), Boolean.TRUE.equals(result.isError()));
    }
    if (message instanceof AiMessage reply && reply.hasToolExecutionRequests()) {
      return new Shown(
          reply.toolExecutionRequests().stream()
              .map(call -> call.id() + " " + call.name() + call.arguments())
              .toList()
              .toString());
    }
    return new Shown(
        message instanceof UserMessage user
            ? "user: " + user.singleText()
            : message instanceof AiMessage answer ? "agent: " + answer.text() : message.toString());
  }
}
