package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.engine.Notices;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Edits lists of chat messages so that they tell the truth about what ran. */
final class History {
  private static final String NOT_RUN = "not run, as the run had stopped";

  private History() {}

  /** A stored result and what it must now say. */
  record Replacement(ToolExecutionResultMessage stored, ToolExecutionResultMessage current) {}

  /**
   * How a round should stand in history: the calls that {@code ran} in place of those {@code sent},
   * each with its result, and earlier results that a rollback has outdated.
   */
  record Edit(
      List<ToolExecutionRequest> sent,
      List<ToolExecutionRequest> ran,
      List<ToolExecutionResultMessage> results,
      List<Replacement> replacements) {

    /** Whether appending the results is all that it takes. */
    boolean onlyAppends() {
      return replacements.isEmpty() && sent.equals(ran);
    }

    /** The same edit for a history to which the results are yet to be appended. */
    Edit withoutResults() {
      return new Edit(sent, ran, List.of(), replacements);
    }

    /** Any results that already follow the round's reply give way to these. */
    List<ChatMessage> applyTo(List<ChatMessage> history) {
      List<ChatMessage> messages = new ArrayList<>(history);
      replaceResults(messages);
      for (int index = messages.size() - 1; index >= 0 && !sent.isEmpty(); index--) {
        if (messages.get(index) instanceof AiMessage reply
            && reply.toolExecutionRequests().equals(sent)) {
          messages.subList(index + 1, index + 1 + resultsAfter(messages, index).size()).clear();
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

  static boolean hasId(ToolExecutionRequest call) {
    return call.id() != null && !call.id().isBlank();
  }

  /** Whether this stands in for a result that a stopped run never gave. */
  static boolean saysRunStopped(ToolExecutionResultMessage result) {
    String text = Results.text(result.contents());
    return Stream.of(NOT_RUN, Notices.UNANSWERED, Notices.STOPPED)
        .anyMatch(words -> text.startsWith(Answer.NOTE_START + words));
  }

  static ToolExecutionResultMessage.Builder copy(ToolExecutionResultMessage result) {
    return ToolExecutionResultMessage.builder()
        .id(result.id())
        .toolName(result.toolName())
        .contents(result.contents())
        .isError(result.isError())
        .attributes(result.attributes());
  }

  static ToolExecutionRequest wellFormed(ToolExecutionRequest request) {
    return ArgumentJson.isObject(request.arguments())
        ? request
        : request.toBuilder().arguments("{}").build();
  }

  static ToolExecutionResultMessage notRun(ToolExecutionRequest request) {
    return error(request, NOT_RUN);
  }

  static ToolExecutionResultMessage unanswered(
      ToolExecutionRequest request, List<String> othersStarted) {
    String others =
        othersStarted.isEmpty() ? "" : " Started for it: " + String.join(", ", othersStarted) + ".";
    return error(request, Notices.UNANSWERED + ". " + Notices.UNKNOWN_OUTCOME + "." + others);
  }

  /** The results that directly follow the message at this index, in a list of their own. */
  static List<ToolExecutionResultMessage> resultsAfter(List<ChatMessage> messages, int index) {
    List<ToolExecutionResultMessage> results = new ArrayList<>();
    for (int next = index + 1;
        next < messages.size() && messages.get(next) instanceof ToolExecutionResultMessage result;
        next++) {
      results.add(result);
    }
    return results;
  }

  /** Removes and returns the first of the results that has the call's id. */
  static Optional<ToolExecutionResultMessage> takeResultOf(
      ToolExecutionRequest call, List<ToolExecutionResultMessage> results) {
    for (int index = 0; index < results.size(); index++) {
      if (Objects.equals(results.get(index).id(), call.id())) {
        return Optional.of(results.remove(index));
      }
    }
    return Optional.empty();
  }

  private static ToolExecutionResultMessage error(ToolExecutionRequest request, String note) {
    return ToolExecutionResultMessage.builder()
        .id(request.id())
        .toolName(request.name())
        .text(Answer.bracketed(note))
        .isError(true)
        .build();
  }

  private static boolean isSameResult(ChatMessage message, ToolExecutionResultMessage stored) {
    return message instanceof ToolExecutionResultMessage result
        && Objects.equals(result.id(), stored.id())
        && Objects.equals(result.toolName(), stored.toolName())
        && result.contents().equals(stored.contents());
  }
}
