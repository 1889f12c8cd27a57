package dev.repairscope.properties;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells the end of a conversation to someone who has to find out what went wrong. */
final class Story {
  private static final int LINES = 12;

  private Story() {}

  static String setting(Scenario scenario, Round round) {
    return scenario
        + "\n"
        + round.asked.stream()
            .map(asked -> asked.call().action())
            .distinct()
            .map(action -> "  " + action.tool + ": " + scenario.rules().of(action) + "\n")
            .collect(Collectors.joining());
  }

  /** The steps until the reply after this round. */
  static String upTo(String title, Conversation conversation, Round round) {
    int replies = conversation.rounds.indexOf(round) + 2;
    int end = 0;
    while (end < conversation.steps.size() && replies > 0) {
      replies -= conversation.steps.get(end++) instanceof Step.Replied ? 1 : 0;
    }
    return upTo(title, conversation, end);
  }

  /** The last steps before this one. A message that several requests hold is told once. */
  static String upTo(String title, Conversation conversation, int end) {
    Set<Step> told = new HashSet<>();
    List<String> lines =
        conversation.steps.stream()
            .limit(end)
            .filter(step -> !(step instanceof Step.Shown || step instanceof Step.Requested))
            .filter(step -> !(step instanceof Step.Result) || told.add(step))
            .map(step -> "  " + step.toString().replace('\n', ' ') + "\n")
            .toList();
    return title
        + ":\n"
        + String.join("", lines.subList(Math.max(0, lines.size() - LINES), lines.size()));
  }
}
