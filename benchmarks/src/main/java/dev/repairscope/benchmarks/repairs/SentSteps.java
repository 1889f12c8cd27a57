package dev.repairscope.benchmarks.repairs;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.Policy;
import dev.repairscope.Tier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The earlier steps in a FULL repair's prompt, one a line, as the product sends them. */
record SentSteps(List<String> lines) {
  static final String LAST_STEPS = "last-k";

  private static final int CHARACTERS_IN_A_TOKEN = 4;
  private static final int LATEST_MESSAGES = 120;

  static SentSteps of(LoggedFailure failure, String selector, int maxTokens) {
    return selector.equals(LAST_STEPS)
        ? last(failure, maxTokens)
        : selected(failure, selector, maxTokens);
  }

  private static SentSteps selected(LoggedFailure failure, String selector, int maxTokens) {
    List<String> prompts = new ArrayList<>();
    // Without grounding, a model is also asked where "not found" would be taken as the answer.
    Policy policy =
        new RepairArm(selector)
            .policy(failure)
            .defaults(all -> all.maxTokens(maxTokens).grounded(false))
            .build();
    Replay.of(
        failure,
        Tier.FULL,
        policy,
        Replay.model(
            request -> {
              prompts.add(((UserMessage) request.messages().get(1)).singleText());
              return ChatResponse.builder()
                  .aiMessage(AiMessage.from("No."))
                  .tokenUsage(new TokenUsage(0, 0))
                  .build();
            }));
    return new SentSteps(
        prompts.stream()
            .limit(1)
            .flatMap(String::lines)
            .dropWhile(line -> !line.equals("Earlier steps:"))
            .skip(1)
            .takeWhile(line -> line.startsWith("- "))
            .toList());
  }

  /**
   * The latest steps of the whole history. Like a selector, it pays for the failed call and passes
   * over a step that does not fit.
   */
  private static SentSteps last(LoggedFailure failure, int maxTokens) {
    List<ChatMessage> turns = failure.earlierTurns();
    List<ChatMessage> latest =
        turns.subList(Math.max(0, turns.size() - LATEST_MESSAGES), turns.size()).stream()
            .dropWhile(message -> !(message instanceof UserMessage))
            .toList();
    List<String> all = selected(failure.after(latest), RepairArm.WHOLE_HISTORY, maxTokens).lines();
    Exchange failed = failure.steps().get(failure.steps().size() - 1);
    int room = maxTokens * CHARACTERS_IN_A_TOKEN - (failed.call() + failed.reply().text()).length();
    Deque<String> kept = new ArrayDeque<>();
    for (int index = all.size() - 1; index >= 0; index--) {
      int length = all.get(index).replace("\\\"", "\"").length();
      if (length <= room) {
        kept.push(all.get(index));
        room -= length;
      }
    }
    return new SentSteps(List.copyOf(kept));
  }

  String text() {
    return String.join("\n", lines);
  }
}
