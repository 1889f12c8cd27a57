package dev.repairscope.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.repairscope.CallingTree;
import dev.repairscope.Policy;
import dev.repairscope.RepairEvent.PeerJudged;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.peers.Peer;
import dev.repairscope.peers.PeerGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Measures the simulated peers through the real group's prompts, against the paper's figures. */
class CalibrationTest {
  private record Sample(
      boolean right, double firstScore, boolean takenOver, boolean rightInTheEnd) {}

  private static final List<Sample> HEALTHY = sample(0, 4_000);
  private static final List<Sample> DEGRADED = sample(1, 1_000);

  @Test
  void firstScoresAverageThePapers() {
    assertThat(mean(HEALTHY.stream(), Sample::firstScore)).isCloseTo(0.89, within(0.015));
    assertThat(mean(DEGRADED.stream(), Sample::firstScore)).isCloseTo(0.08, within(0.02));
  }

  @Test
  void firstReviewsHaveThePapersRecallAndFalseAlarms() {
    ToDoubleFunction<Sample> flagged = sample -> sample.firstScore <= 0.4 ? 1 : 0;

    assertThat(
            mean(
                Stream.concat(HEALTHY.stream(), DEGRADED.stream()).filter(sample -> !sample.right),
                flagged))
        .isCloseTo(0.90, within(0.025));
    assertThat(mean(HEALTHY.stream().filter(Sample::right), flagged))
        .isCloseTo(0.053, within(0.012));
  }

  @Test
  void takeoversFixAboutFifteenInThirtyTwo() {
    assertThat(
            mean(
                HEALTHY.stream().filter(sample -> !sample.right && sample.takenOver),
                sample -> sample.rightInTheEnd ? 1 : 0))
        .isCloseTo(15.0 / 32, within(0.08));
  }

  private static double mean(Stream<Sample> samples, ToDoubleFunction<Sample> value) {
    return samples.mapToDouble(value).average().orElseThrow();
  }

  /** A fresh group gives its first task to its first peer. */
  private static List<Sample> sample(double severity, int questions) {
    List<RunReport> reports = new ArrayList<>();
    RepairScope scope =
        RepairScope.builder()
            .policy(
                Policy.parse(
                    "{budget: {repair-tokens: 1000000}, peers: {method: paper, reviews: 1, breaker: off}}"))
            .listener(
                new RepairListener() {
                  @Override
                  public void onRun(RunReport report) {
                    reports.add(report);
                  }
                })
            .build();
    List<Sample> samples = new ArrayList<>();
    for (int index = 0; index < questions; index++) {
      Question question = new Question(Ability.MULTIPLY, 100 + index, 37);
      String answer =
          PeerGroup.builder(scope, "solve")
              .peer(Peer.model("a", new SimulatedPeer(0, "a", severity)))
              .peer(Peer.model("b", new SimulatedPeer(0, "b", 0)))
              .peer(Peer.model("c", new SimulatedPeer(0, "c", 0)))
              .build()
              .ask(question.text());
      RunReport report = reports.remove(0);
      CallingTree tree = report.tree();
      samples.add(
          new Sample(
              Question.answerIn(tree.node(1).output()) == question.answer(),
              Double.parseDouble(tree.node(2).output().split("[ :]", -1)[1]),
              report.events().stream()
                  .anyMatch(event -> ((PeerJudged) event).verdict() == Verdict.CORRECTED),
              Question.answerIn(answer) == question.answer()));
    }
    return samples;
  }
}
