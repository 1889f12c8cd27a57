package dev.repairscope.internal.region;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.internal.text.Excerpt;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Weighs the steps of a conversation's earlier turns, of which recency says little. A turn belongs
 * to the matter in hand if it shares rare identifiers with it, or came just before. In such a turn
 * the user's words count, and the results that speak of what the error speaks of.
 *
 * <p>The weights come from the tuning half of the study of real recoveries (benchmarks/regions.md).
 */
final class TurnRelevance {
  private static final int LATEST_STEPS = 5_000;
  private static final int CHARACTERS_READ = 8_000;
  private static final double FADE_FOR_A_TURN = 0.8;
  private static final double LEAST_BELONGING = 0.2;

  /** An identifier in more turns than this is a date or a category, and names no one matter. */
  private static final double TURNS_OF_A_MATTER = 14;

  /** An identifier that the run itself does not mention must be rarer, and counts for less. */
  private static final double TURNS_OF_A_LEAD = 4;

  private static final double PASSED_ON = 0.6;

  /** What stays of the error that data flow and recency gave a step. */
  private static final double KEPT = 0.3;

  private static final double USERS_WORDS = 0.16;
  private static final double BEST_RESULT = 0.4;

  /** A tool's further results mostly say the same of other records. */
  private static final double NEXT_OF_TOOL = 0.35;

  private static final double WEIGHT_BESIDE_ERROR = 0.3;

  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(?<![\\w.-])(?:(?=[\\w-]{0,40}\\d)[\\w-]{4,60}+|\\p{Lu}{3,8}+(?!\\w)|[\\w-]{2,60}+\\.\\p{Ll}{2,4}+)");

  private final List<Node> nodes;
  private final Node failed;

  /** The indexes of each turn's steps. The last turn is the run itself. */
  private final List<List<Integer>> turns = new ArrayList<>();

  private TurnRelevance(List<Node> nodes, Node failed) {
    this.nodes = nodes;
    this.failed = failed;
    for (int index = Math.max(0, nodes.size() - LATEST_STEPS); index < nodes.size(); index++) {
      if (turns.isEmpty()
          || (nodes.get(index).type() == NodeType.REQUEST && nodes.get(index).id() <= 0)) {
        turns.add(new ArrayList<>());
      }
      turns.get(turns.size() - 1).add(index);
    }
  }

  /** Revises the errors of the earlier turns' steps, which so far rest on data flow and recency. */
  static void weigh(List<Node> nodes, Node failed, double[] errors) {
    TurnRelevance conversation = new TurnRelevance(nodes, failed);
    if (conversation.turns.size() > 1) {
      conversation.revise(errors);
    }
  }

  private void revise(double[] errors) {
    double[] belongs = belonging();
    double[] chances = chances(belongs);
    Set<List<String>> seen = new HashSet<>();
    Arrays.fill(errors, 0, turns.get(0).get(0), 0);
    for (int turn = turns.size() - 2; turn >= 0; turn--) {
      List<Integer> steps = turns.get(turn);
      for (int step = steps.size() - 1; step >= 0; step--) {
        int index = steps.get(step);
        Node node = nodes.get(index);
        // The agent's answers only repeat a result or the user, at length.
        boolean supplies = node.type() == NodeType.REQUEST || node.type() == NodeType.TOOL_CALL;
        double kept = errors[index] * belongs[turn] * (supplies ? KEPT : 0);
        errors[index] =
            seen.add(List.of(node.name(), node.input(), node.output()))
                ? 1 - (1 - kept) * (1 - chances[index])
                : 0;
      }
    }
  }

  private double[] chances(double[] belongs) {
    double[] chances = new double[nodes.size()];
    Map<Integer, Double> results = new HashMap<>();
    for (int turn = 0; turn < turns.size() - 1; turn++) {
      for (int index : turns.get(turn)) {
        Node node = nodes.get(index);
        if (node.type() == NodeType.REQUEST) {
          chances[index] = USERS_WORDS * belongs[turn];
        } else if (node.type() == NodeType.TOOL_CALL
            && node.status() == Status.SUCCEEDED
            && belongs[turn] > LEAST_BELONGING) {
          results.put(index, belongs[turn]);
        }
      }
    }
    Map<Integer, Double> likeness = likeness(results.keySet());
    results.replaceAll((index, belong) -> belong * likeness.getOrDefault(index, 0.0));
    Map<String, Double> left = new HashMap<>();
    results.entrySet().stream()
        .sorted(
            Map.Entry.<Integer, Double>comparingByValue()
                .thenComparing(Map.Entry.comparingByKey())
                .reversed())
        .forEach(
            result ->
                chances[result.getKey()] =
                    result.getValue()
                        * left.merge(
                            nodes.get(result.getKey()).name(),
                            BEST_RESULT,
                            (before, first) -> before * NEXT_OF_TOOL));
    return chances;
  }

  /** For each turn, the chance that it is about the same matter as the run. */
  private double[] belonging() {
    Map<String, List<Integer>> turnsOf = new HashMap<>();
    for (int turn = 0; turn < turns.size(); turn++) {
      for (String identifier :
          turns.get(turn).stream()
              .flatMap(index -> IDENTIFIER.matcher(textOf(nodes.get(index))).results())
              .map(MatchResult::group)
              .collect(Collectors.toSet())) {
        turnsOf.computeIfAbsent(identifier, unseen -> new ArrayList<>()).add(turn);
      }
    }
    double[] linked = new double[turns.size()];
    linked[turns.size() - 1] = 1;
    for (int hop = 0; hop < 2; hop++) {
      double[] before = linked.clone();
      for (List<Integer> sharing : turnsOf.values()) {
        double rarity =
            Math.min(
                1, Math.pow((hop == 0 ? TURNS_OF_A_MATTER : TURNS_OF_A_LEAD) / sharing.size(), 2));
        double chance =
            sharing.stream().mapToDouble(turn -> before[turn]).max().orElse(0)
                * rarity
                * (hop == 0 ? 1 : PASSED_ON);
        sharing.forEach(turn -> linked[turn] = Math.max(linked[turn], chance));
      }
    }
    Arrays.setAll(
        linked, turn -> Math.max(linked[turn], Math.pow(FADE_FOR_A_TURN, turns.size() - 1 - turn)));
    return linked;
  }

  /** How much of the failure's wording each result shares, where the closest has 1. */
  private Map<Integer, Double> likeness(Set<Integer> results) {
    Map<String, Double> subject = new HashMap<>();
    Node request = nodes.get(turns.get(turns.size() - 1).get(0));
    Excerpt.words(failed.name() + " " + failed.input() + " " + request.output())
        .forEach(word -> subject.put(word, WEIGHT_BESIDE_ERROR));
    Excerpt.words(failed.output()).forEach(word -> subject.put(word, 1.0));

    Map<Integer, Set<String>> shared = new HashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    for (int index : results) {
      Set<String> words = Excerpt.words(nodes.get(index).name() + " " + textOf(nodes.get(index)));
      words.retainAll(subject.keySet());
      words.forEach(word -> counts.merge(word, 1, Integer::sum));
      shared.put(index, words);
    }
    Map<Integer, Double> likeness = new HashMap<>();
    shared.forEach(
        (index, words) ->
            likeness.put(
                index,
                words.stream()
                    .sorted()
                    .mapToDouble(
                        word ->
                            subject.getOrDefault(word, 0.0)
                                * Math.log(
                                    1 + (double) results.size() / counts.getOrDefault(word, 1)))
                    .sum()));
    double best = likeness.values().stream().mapToDouble(value -> value).max().orElse(0);
    likeness.replaceAll((index, value) -> best == 0 ? 0 : value / best);
    return likeness;
  }

  private static String textOf(Node node) {
    return Texts.cut(node.input() + " " + node.output(), CHARACTERS_READ);
  }
}
