package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Conversation;
import dev.repairscope.internal.call.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Edits lists of chat messages so that a provider will accept them and they tell the truth. */
final class History {
  private History() {}

  /** A stored result and what it must now say. */
  record Replacement(ToolExecutionResultMessage stored, ToolExecutionResultMessage current) {}

  /**
   * Puts the calls that {@code ran} in place of those {@code sent}, and updates earlier results.
   */
  record Edit(
      List<ToolExecutionRequest> sent,
      List<ToolExecutionRequest> ran,
      List<Replacement> replacements) {
    boolean changesNothing() {
      return replacements.isEmpty() && sent.equals(ran);
    }

    /** Also puts {@code results} right after the calls, if those are there and unanswered. */
    List<ChatMessage> applyTo(List<ChatMessage> history, List<ToolExecutionResultMessage> results) {
      List<ChatMessage> messages = new ArrayList<>(history);
      replaceResults(messages);
      for (int index = messages.size() - 1; index >= 0 && !sent.isEmpty(); index--) {
        if (messages.get(index) instanceof AiMessage reply
            && reply.toolExecutionRequests().equals(sent)
            && resultsAfter(messages, index) == 0) {
          messages.set(index, reply.toBuilder().toolExecutionRequests(ran).build());
          messages.addAll(index + 1, results);
          break;
        }
      }
      return messages;
    }

    /** From the end, and by more than the id, which may be null or used again. */
    private void replaceResults(List<ChatMessage> messages) {
      List<Replacement> left = new ArrayList<>(replacements);
      for (int index = messages.size() - 1; index >= 0 && !left.isEmpty(); index--) {
        for (int other = left.size() - 1; other >= 0; other--) {
          if (isSameResult(messages.get(index), left.get(other).stored)) {
            messages.set(index, left.remove(other).current);
            break;
          }
        }
      }
    }
  }

  /**
   * Answers the calls of the last reply, if an earlier run left them open: it crashed, or was
   * cancelled while its reply was being stored.
   *
   * @return whether there were any
   */
  static boolean answerOpenCalls(List<ChatMessage> messages) {
    for (int index = messages.size() - 1; index >= 0; index--) {
      if (messages.get(index) instanceof AiMessage reply) {
        List<ToolExecutionRequest> calls = reply.toolExecutionRequests();
        int answered = resultsAfter(messages, index);
        if (answered >= calls.size()) {
          return false;
        }
        List<ToolExecutionRequest> mended = calls.stream().map(History::wellFormed).toList();
        messages.set(index, reply.toBuilder().toolExecutionRequests(mended).build());
        messages.addAll(
            index + 1 + answered,
            calls.stream().skip(answered).map(call -> unanswered(call, List.of())).toList());
        return true;
      }
    }
    return false;
  }

  static ToolExecutionRequest wellFormed(ToolExecutionRequest request) {
    return ArgumentJson.isObject(request.arguments())
        ? request
        : request.toBuilder().arguments("{}").build();
  }

  static ToolExecutionResultMessage notRun(ToolExecutionRequest request) {
    return error(request, "not run, as the run had stopped");
  }

  static ToolExecutionResultMessage unanswered(
      ToolExecutionRequest request, List<String> othersStarted) {
    String others =
        othersStarted.isEmpty() ? "" : " Started for it: " + String.join(", ", othersStarted) + ".";
    return error(
        request,
        "the run stopped before this call was answered. "
            + Conversation.UNKNOWN_OUTCOME
            + "."
            + others);
  }

  private static ToolExecutionResultMessage error(ToolExecutionRequest request, String note) {
    return ToolExecutionResultMessage.builder()
        .id(request.id())
        .toolName(request.name())
        .text(Results.bracketed(note))
        .isError(true)
        .build();
  }

  private static int resultsAfter(List<ChatMessage> messages, int index) {
    int end = index + 1;
    while (end < messages.size() && messages.get(end) instanceof ToolExecutionResultMessage) {
      end++;
    }
    return end - index - 1;
  }

  private static boolean isSameResult(ChatMessage message, ToolExecutionResultMessage stored) {
    return message instanceof ToolExecutionResultMessage result
        && Objects.equals(result.id(), stored.id())
        && Objects.equals(result.toolName(), stored.toolName())
        && result.contents().equals(stored.contents());
  }
}
