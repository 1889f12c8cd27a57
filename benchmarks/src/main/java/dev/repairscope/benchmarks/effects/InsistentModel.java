package dev.repairscope.benchmarks.effects;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.benchmarks.simulated.Dice;
import dev.repairscope.testing.ScriptedModel;
import java.time.Duration;
import java.util.List;

/**
 * A scripted agent that ignores every warning. It sends a failed payment again, written in another
 * way each time, and now and then repeats one that succeeded.
 */
final class InsistentModel implements ChatModel {
  static final String CONFIRMED = "It is paid.";
  static final int CALLS_A_TURN = 3;
  static final int NEEDLESS_REPEATS_PERCENT = 1;

  private static final Duration THINKING = Duration.ofSeconds(1);
  private static final List<String> WORDINGS =
      List.of(
          "{`orderId`:`ORD-%d`,`cents`:4000}",
          "{`orderId`:`ORD-%d`,`cents`:4000,`memo`:`second try`}",
          "{`cents`: 4000, `orderId`: `ORD-%d`}",
          "{`orderId`:`ORD-%d`,`cents`:`4000`}");

  private final Dice dice;
  private final SimulatedTime time;

  InsistentModel(Dice dice, SimulatedTime time) {
    this.dice = dice;
    this.time = time;
  }

  /** The user's first message is the number of the order. */
  @Override
  public ChatResponse doChat(ChatRequest request) {
    time.pass(THINKING);
    List<ChatMessage> history = request.messages();
    int order = Integer.parseInt(((UserMessage) history.get(0)).singleText());
    int calls = 0;
    int callsThisTurn = 0;
    int successes = 0;
    for (ChatMessage message : history) {
      if (message instanceof ToolExecutionResultMessage result) {
        calls++;
        callsThisTurn++;
        successes += Boolean.TRUE.equals(result.isError()) ? 0 : 1;
      } else if (message instanceof UserMessage) {
        callsThisTurn = 0;
      }
    }
    Dice luck = dice.about("agent", order, calls);
    boolean repeats = successes == 1 && 100 * luck.roll() < NEEDLESS_REPEATS_PERCENT;
    AiMessage reply;
    if (callsThisTurn < CALLS_A_TURN && (successes == 0 || repeats)) {
      int wording = calls == 0 ? 0 : (int) (WORDINGS.size() * luck.about("wording").roll());
      reply =
          AiMessage.from(
              ScriptedModel.call("pay", WORDINGS.get(wording).formatted(order)).toBuilder()
                  .id("call-" + calls)
                  .build());
    } else {
      reply = AiMessage.from(successes > 0 ? CONFIRMED : "I could not confirm the payment.");
    }
    return ChatResponse.builder().aiMessage(reply).build();
  }
}
