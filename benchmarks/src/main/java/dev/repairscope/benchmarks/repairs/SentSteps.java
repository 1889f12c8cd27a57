package dev.repairscope.benchmarks.repairs;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.Tier;
import dev.repairscope.benchmarks.regions.WmSarVariant;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.internal.region.RepairRegion;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The earlier steps in a FULL repair's prompt, one a line, as the product sends them. */
record SentSteps(List<String> lines) {
  static final String LAST_STEPS = "last-k";

  static final Map<String, WmSarVariant> VARIANTS =
      new TreeMap<>(
          Map.of(
              "wm-sar-scoring-relief",
              WmSarVariant.SCORING_RELIEF,
              "wm-sar-no-relief",
              WmSarVariant.PRODUCT.without(WmSarVariant.Ablation.RELIEF)));

  private static final int CHARACTERS_IN_A_TOKEN = 4;
  private static final int DEFAULT_MAX_NODES = 20;
  private static final int LATEST_MESSAGES = 120;

  static SentSteps of(LoggedFailure failure, String selector, int maxTokens) {
    return selector.equals(LAST_STEPS)
        ? last(failure, maxTokens)
        : selected(failure, selector, maxTokens);
  }

  private static SentSteps selected(LoggedFailure failure, String selector, int maxTokens) {
    List<String> prompts = new ArrayList<>();
    WmSarVariant variant = VARIANTS.get(selector);
    // Without grounding, a model is also asked where "not found" would be taken as the answer.
    Policy policy =
        new RepairArm(variant == null ? selector : "wm-sar")
            .policy(failure)
            .defaults(all -> all.maxTokens(maxTokens).grounded(false))
            .build();
    RepairScope.Builder scope = RepairScope.builder().policy(policy);
    if (variant != null) {
      scope.errorEstimator(blamingRegionOf(variant, maxTokens));
    }
    Replay.of(
        failure,
        Tier.FULL,
        scope,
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
   * No policy can name a variant. So its region gets all the error, and the product selects just
   * that.
   */
  private static ErrorEstimator blamingRegionOf(WmSarVariant variant, int maxTokens) {
    return (tree, failedId) -> {
      List<Node> region =
          RepairRegion.select(
              tree,
              failedId,
              new BlameEstimator(),
              variant,
              type -> true,
              DEFAULT_MAX_NODES,
              maxTokens);
      return new ErrorEstimator.Estimate(
          tree.nodes().stream()
              .map(node -> new ErrorEstimator.Score(region.contains(node) ? 1 : 0, 0))
              .toList(),
          1);
    };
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
