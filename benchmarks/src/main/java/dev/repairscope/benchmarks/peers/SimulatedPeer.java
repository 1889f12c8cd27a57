package dev.repairscope.benchmarks.peers;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A model that answers, reviews and corrects at the rates that MeshHeal's paper reports (arXiv
 * 2609.29015). It sees its prompt and nothing else.
 *
 * <p>Fitted to the paper: a first review flags 90% of wrong outputs and 5.3% of right ones; mean
 * first scores are 0.89 when healthy and 0.08 when degraded; a takeover fixes 15 of 32 wrong
 * answers. For the last, some questions are hard for everyone, so healthy peers' errors are
 * correlated.
 *
 * <p>Assumed, as the paper does not say: a healthy reviewer repeats itself on the same prompt, and
 * a degraded one answers at random. Every call costs the paper's mean, 51,000 tokens over 13.6
 * calls.
 */
final class SimulatedPeer implements ChatModel {
  static final double RECALL = 0.90;
  static final double FALSE_ALARMS = 0.053;

  private static final double HARD_QUESTIONS = 0.19;
  private static final double RIGHT_IF_HARD = 15.0 / 32;
  private static final double RIGHT_IF_DEGRADED = 0.03;
  private static final long[] SLIPS = {-10, -1, 1, 10};
  private static final double[] ANCHORS = {0, 0.25, 0.5, 1};
  private static final TokenUsage COST = new TokenUsage(3_000, 750);
  private static final Pattern SHOWN = Pattern.compile("\n(?:Output|Draft): \"(\\d+)\"");
  private static final Pattern FIRST_ROUND = Pattern.compile("\nA reviewer scored ([\\d.]+)");

  private final long seed;
  private final String name;
  private final double severity;
  private final Random whim;

  /** {@code severity} is the share of prompts that it meets as the paper's degraded agent does. */
  SimulatedPeer(long seed, String name, double severity) {
    this.seed = seed;
    this.name = name;
    this.severity = severity;
    this.whim = new Random(31 * seed + name.hashCode());
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    List<ChatMessage> messages = request.messages();
    String prompt = ((UserMessage) messages.get(messages.size() - 1)).singleText();
    Question question = Question.in(prompt);
    List<Long> shown =
        SHOWN.matcher(prompt).results().map(it -> Long.valueOf(it.group(1))).toList();
    SplittableRandom dice = dice(name + prompt);
    boolean degraded = dice.nextDouble() < severity;
    String reply =
        switch (shown.size()) {
          case 0 -> String.valueOf(degraded ? guess(question, dice) : solve(question, dice));
          case 1 -> degraded ? reviewAtRandom() : review(question, shown.get(0), prompt, dice);
          default -> String.valueOf(merge(question, shown, degraded, dice));
        };
    return ChatResponse.builder().aiMessage(AiMessage.from(reply)).tokenUsage(COST).build();
  }

  private long solve(Question question, SplittableRandom dice) {
    boolean hard = dice(question.text()).nextDouble() < HARD_QUESTIONS;
    boolean right = !hard || dice.nextDouble() < RIGHT_IF_HARD;
    return question.answer() + (right ? 0 : SLIPS[dice.nextInt(SLIPS.length)]);
  }

  private static long guess(Question question, SplittableRandom dice) {
    return question.answer()
        + (dice.nextDouble() < RIGHT_IF_DEGRADED ? 0 : dice.nextLong(100, 10_000));
  }

  /** In a committee's second round it thinks again only if the first round disagreed. */
  private static String review(
      Question question, long output, String prompt, SplittableRandom dice) {
    List<String> firstRound = FIRST_ROUND.matcher(prompt).results().map(it -> it.group(1)).toList();
    if (firstRound.size() == 2 && firstRound.get(0).equals(firstRound.get(1))) {
      return scored(Double.parseDouble(firstRound.get(0)));
    }
    if (output == question.answer()) {
      return scored(dice.nextDouble() < FALSE_ALARMS ? 0.25 : 1);
    }
    return scored(dice.nextDouble() >= RECALL ? 0.5 : isWild(question, output) ? 0 : 0.25);
  }

  private String reviewAtRandom() {
    int pick = whim.nextInt(ANCHORS.length + 1);
    return pick == ANCHORS.length ? "I am not sure." : scored(ANCHORS[pick]);
  }

  /** A healthy merger sees through a wild draft, but cannot tell a slip from the right answer. */
  private static long merge(
      Question question, List<Long> drafts, boolean degraded, SplittableRandom dice) {
    int pick = dice.nextInt(2);
    return drafts.get(!degraded && isWild(question, drafts.get(pick)) ? 1 - pick : pick);
  }

  private static boolean isWild(Question question, long output) {
    return Math.abs(output - question.answer()) > 10;
  }

  private static String scored(double score) {
    return "{\"reason\": \"simulated\", \"score\": " + score + "}";
  }

  /** The same text gets the same luck in every arm. */
  private SplittableRandom dice(String text) {
    byte[] bytes = (seed + " " + text).getBytes(StandardCharsets.UTF_8);
    return new SplittableRandom(UUID.nameUUIDFromBytes(bytes).getLeastSignificantBits());
  }
}
