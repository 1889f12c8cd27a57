package dev.repairscope.properties;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.ToolCall;
import dev.repairscope.properties.Step.Ran;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** One reply of the agent, with all that happened before its model was asked again. */
final class Round {
  final int turn;
  final List<ChatMessage> shown;
  final List<Asked> asked;
  final List<Ran> ran = new CopyOnWriteArrayList<>();
  final List<ChatRequest> repairRequests = new CopyOnWriteArrayList<>();
  final List<ToolCall> approved = new CopyOnWriteArrayList<>();

  Round(int turn, List<ChatMessage> shown, List<Asked> asked) {
    this.turn = turn;
    this.shown = shown;
    this.asked = asked;
  }

  boolean asks(Predicate<Asked> test) {
    return asked.stream().anyMatch(test);
  }

  boolean ran(Predicate<Ran> test) {
    return ran.stream().anyMatch(test);
  }

  boolean approves(Action action) {
    return approved.stream().anyMatch(call -> call.tool().equals(action.tool));
  }
}
