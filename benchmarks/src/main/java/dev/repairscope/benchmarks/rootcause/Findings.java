package dev.repairscope.benchmarks.rootcause;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.benchmarks.rootcause.Contenders.Contender;
import dev.repairscope.internal.region.RepairRegion;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.hipparchus.stat.descriptive.StreamingStatistics;

/** How every contender did on some runs, each given the same share of a run's tokens. */
record Findings(int runs, Map<String, Shares> selectors, Lead lead, Map<String, Lead> worldModels) {
  /** Means over the runs, each from 0 to 1. */
  record Shares(double holdsRoot, double ranksFirst, double tokenShare) {}

  /**
   * How much more often one contender holds the labelled step than another, with a 95% margin:
   * WM-SAR than the best rule, or a world model than the default estimator.
   */
  record Lead(String over, double by, double margin) {}

  static Findings of(List<LabelledRun> runs, Map<String, Contender> contenders, double share) {
    Map<String, List<Shares>> outcomes = new HashMap<>();
    Map<String, Shares> means = new LinkedHashMap<>();
    contenders.forEach(
        (name, contender) -> {
          List<Shares> each = runs.stream().map(run -> outcome(run, contender, share)).toList();
          outcomes.put(name, each);
          means.put(name, mean(each));
        });
    String bestRule =
        Collections.max(
            Contenders.RULES,
            Comparator.comparing(rule -> Objects.requireNonNull(means.get(rule)).holdsRoot()));
    Map<String, Lead> worldModels = new LinkedHashMap<>();
    contenders.keySet().stream()
        .filter(name -> name.startsWith(WorldModelOptions.PREFIX))
        .forEach(name -> worldModels.put(name, lead(outcomes, name, "wm-sar")));
    return new Findings(runs.size(), means, lead(outcomes, "wm-sar", bestRule), worldModels);
  }

  private static Lead lead(Map<String, List<Shares>> outcomes, String name, String over) {
    List<Shares> ours = Objects.requireNonNull(outcomes.get(name));
    List<Shares> theirs = Objects.requireNonNull(outcomes.get(over));
    StreamingStatistics difference = new StreamingStatistics();
    for (int i = 0; i < ours.size(); i++) {
      difference.addValue(ours.get(i).holdsRoot() - theirs.get(i).holdsRoot());
    }
    double margin = 1.96 * difference.getStandardDeviation() / Math.sqrt(ours.size());
    return new Lead(over, difference.getMean(), margin);
  }

  private static Shares outcome(LabelledRun run, Contender contender, double share) {
    List<Node> picked = contender.pick(run, (int) (share * run.tokens()));
    int rank = picked.indexOf(run.tree().node(run.rootId()));
    double tokens = picked.stream().mapToDouble(RepairRegion::tokens).sum();
    return new Shares(rank >= 0 ? 1 : 0, rank == 0 ? 1 : 0, tokens / run.tokens());
  }

  private static Shares mean(List<Shares> each) {
    return new Shares(
        each.stream().mapToDouble(Shares::holdsRoot).sum() / each.size(),
        each.stream().mapToDouble(Shares::ranksFirst).sum() / each.size(),
        each.stream().mapToDouble(Shares::tokenShare).sum() / each.size());
  }
}
