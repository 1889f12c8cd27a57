package dev.repairscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.cli.Warehouse.Goal;
import dev.repairscope.cli.Warehouse.Habit;
import dev.repairscope.cli.Warehouse.Trouble;
import dev.repairscope.cli.Warehouse.Wiring;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.cli.replay.Replay;
import dev.repairscope.cli.replay.ReplayedCall;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.cli.suggest.Suggester;
import dev.repairscope.internal.policy.PolicyLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Observe, suggest, replay and enforce, on the same agents. */
class AgreementTest {
  private static final String OBSERVE = "mode: observe";
  private static final List<String> TOOLS = List.of("ship", "getStock", "label");
  private static final String REMEDY =
      "remedy: [{call: unlock, arguments: {item: '${args.item}'}}]";

  @TempDir Path folder;

  @Test
  void replayPredictsExactlyTheRepairsThatEnforceMakesWithNoModel() throws IOException {
    Map<Prediction, Integer> verdicts = new EnumMap<>(Prediction.class);
    for (int seed = 0; seed < Integer.getInteger("repairscope.seeds", 150); seed++) {
      Random random = new Random(new SplittableRandom(seed).nextLong());
      Wiring wiring = pick(random, List.of(Wiring.values()));
      String policy = policy(random);
      List<Goal> goals =
          IntStream.range(10, 16)
              .mapToObj(
                  item ->
                      new Goal(
                          item,
                          pick(random, TOOLS),
                          pick(random, List.of(Trouble.values())),
                          1 + random.nextInt(3),
                          pick(random, List.of(Habit.values()))))
              .toList();
      // A trace of another policy's repairs must do as well as one of observe mode.
      String recordedUnder = seed % 3 == 0 ? policy(random) : OBSERVE;
      Path traces = folder.resolve("seed" + seed);
      run(recordedUnder, traces, wiring, goals);
      Warehouse enforced = run(policy, null, wiring, goals);
      RecordedRun trace = TraceReader.readAll(traces).get(0);
      List<ReplayedCall> findings = new Replay(PolicyLoader.parse(policy)).findings(trace).calls();

      for (Goal goal : goals) {
        int first =
            trace.calls().stream()
                .filter(call -> call.input().contains("" + goal.item()))
                .findFirst()
                .orElseThrow()
                .id();
        Optional<Prediction> verdict =
            findings.stream()
                .filter(finding -> finding.call().node().id() == first)
                .map(ReplayedCall::verdict)
                .findFirst();
        verdict.ifPresent(found -> verdicts.merge(found, 1, Integer::sum));
        if (verdict
            .filter(found -> found == Prediction.UNKNOWN || found == Prediction.LIKELY)
            .isEmpty()) {
          assertThat(
                  verdict
                      .filter(
                          found ->
                              found != Prediction.REPAIRED && found != Prediction.MISFIT_NORMALIZED)
                      .isEmpty())
              .as(
                  "seed %d, %s, %s: %s under%n%s%nrecorded under%n%s",
                  seed, wiring, goal, verdict, policy, recordedUnder)
              .isEqualTo(enforced.doneAtOnce.contains(goal.item()));
        }
      }
    }

    assertThat(verdicts)
        .containsKeys(
            Prediction.CONTRADICTED,
            Prediction.NEEDS_MODEL,
            Prediction.LEFT_TO_AGENT,
            Prediction.UNNOTICED);

    assertThat(verdicts.get(Prediction.REPAIRED)).isGreaterThan(30);
  }

  @ParameterizedTest
  @EnumSource(Wiring.class)
  void anAcceptedDraftRepairsNewRunsAsItsReplaySays(Wiring wiring) throws IOException {
    Path traces = folder.resolve("traces");
    Warehouse observed = null;
    for (int run = 1; run <= 3; run++) {
      observed = run(OBSERVE, traces, wiring, goals(wiring, 100 * run));
    }
    String draft = Invocation.of("policy", "suggest", traces.toString()).out();
    String file = ChatLogs.write(folder, "draft.yaml", draft);

    String replayed =
        Invocation.of("trace", "replay", traces.toString(), "--policy", file, "--accept-draft")
            .out();
    Warehouse enforced = run(Suggester.accepted(draft), null, wiring, goals(wiring, 700));

    int each = goals(wiring, 0).size();

    assertThat(enforced.doneAtOnce).as(draft).hasSize(each);
    assertThat(replayed)
        .contains(
            3 * each + "  repaired", "Saved " + 3 * (observed.turns - enforced.turns) + ",000 of");
    assertThat(draft)
        .doesNotContainIgnoringCase("jane")
        .doesNotContain("localhost", "update t", "Expected a number");
  }

  @ParameterizedTest
  @EnumSource(Wiring.class)
  void aDraftThatNobodyEditedChangesNothing(Wiring wiring) {
    Path traces = folder.resolve("traces");
    IntStream.of(100, 200, 300)
        .forEach(first -> run(OBSERVE, traces, wiring, goals(wiring, first)));
    String draft = Invocation.of("policy", "suggest", traces.toString()).out();

    assertThat(draft).contains("remedy");
    assertThat(Policy.parse(draft).warnings()).isEmpty();
    assertThat(run(draft, null, wiring, goals(wiring, 700)).executions)
        .isEqualTo(run("version: 1", null, wiring, goals(wiring, 700)).executions);
  }

  private static List<Goal> goals(Wiring wiring, int first) {
    List<Goal> goals =
        new ArrayList<>(
            List.of(
                new Goal(first, "ship", Trouble.CONFLICT, 1, Habit.UNLOCKS),
                new Goal(first + 1, "ship", Trouble.OWN_EXCEPTION, 1, Habit.UNLOCKS),
                new Goal(first + 2, "ship", Trouble.SAYS_NO, 1, Habit.UNLOCKS),
                new Goal(first + 3, "getStock", Trouble.TIMES_OUT, 1, Habit.RETRIES),
                new Goal(first + 4, "label", Trouble.TIMES_OUT, 1, Habit.RETRIES),
                new Goal(first + 5, "getStock", Trouble.LOOSE_JSON, 1, Habit.RETRIES)));
    if (wiring != Wiring.HINTED) {
      goals.add(new Goal(first + 6, "ship", Trouble.REFUSED, 1, Habit.RETRIES));
      goals.add(new Goal(first + 7, "ship", Trouble.DEADLOCK, 1, Habit.RETRIES));
    }
    return goals;
  }

  private static Warehouse run(String policy, Path traces, Wiring wiring, List<Goal> goals) {
    RepairScope.Builder builder = RepairScope.builder().policy(Policy.parse(policy));
    Warehouse warehouse = new Warehouse();
    warehouse.run(traces == null ? builder : builder.traces(traces), wiring, goals);
    return warehouse;
  }

  private static String policy(Random random) {
    StringBuilder policy =
        new StringBuilder(
            "defaults: {trust-hints: %s, normalize: %s, keep: {attempts: %d}}\ntools:\n"
                .formatted(random.nextBoolean(), random.nextInt(5) > 0, 1 + random.nextInt(2)));
    policy.append(pick(random, List.of("", "  getState: {effect: read}\n")));
    for (String tool : TOOLS) {
      String rules =
          Stream.of(
                  "status: 409",
                  "exception: LockedException",
                  "message: locked",
                  "result: held",
                  "exception: SQLException",
                  "message: refused",
                  "message: timed out")
              .filter(matcher -> random.nextInt(3) == 0)
              .map(
                  matcher ->
                      "{"
                          + matcher
                          + pick(random, List.of("", ", no-effect: true", ", no-effect: true"))
                          + pick(
                              random,
                              List.of("", ", kind: transient", ", " + REMEDY, ", " + REMEDY))
                          + "}")
              .collect(Collectors.joining(", "));
      String setting =
          pick(
              random,
              List.of(
                  "approval: false",
                  "atomic: true",
                  "atomic: true",
                  "effect: read",
                  "effect: idempotent",
                  "key: item",
                  "verify: {call: getState, arguments: {item: '${args.item}'}, done: shipped, not-done: waiting, settle: 0s}",
                  "max-tier: keep",
                  "max-tier: full"));
      policy.append("  %s: {%s, failures: [%s]}\n".formatted(tool, setting, rules));
    }
    return policy.toString();
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
