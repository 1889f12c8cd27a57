package dev.repairscope.benchmarks.peers;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Holders answer in turn. With several voters the majority wins, and a tie goes to the first. */
final class Unreviewed implements Solver {
  private final Team team;
  private final int voters;
  private final Map<Ability, Integer> turns = new EnumMap<>(Ability.class);

  Unreviewed(Team team, int voters) {
    this.team = team;
    this.voters = voters;
  }

  @Override
  public long solve(Question question) {
    List<String> holders = new ArrayList<>(question.ability().holders());
    Collections.rotate(holders, turns.merge(question.ability(), -1, Integer::sum) + 1);
    List<Long> answers =
        holders.stream()
            .limit(voters)
            .map(holder -> Question.answerIn(team.model(holder).chat(question.text())))
            .toList();
    return answers.stream()
        .filter(answer -> answer != 0)
        .max(Comparator.comparingInt(answer -> Collections.frequency(answers, answer)))
        .orElse(0L);
  }
}
