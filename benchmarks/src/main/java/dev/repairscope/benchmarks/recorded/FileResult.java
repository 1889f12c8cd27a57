package dev.repairscope.benchmarks.recorded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.cli.log.Leaves;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.cli.replay.Forecast;
import dev.repairscope.cli.replay.Replay;
import dev.repairscope.cli.replay.ReplayedCall;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.cli.suggest.Suggester;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What the policy learned from a file's odd-numbered conversations does. The figures up to {@code
 * failuresByTool} are of the even-numbered ones. Those on calls that succeeded are of all.
 *
 * @param unknown every failure that is neither repaired nor contradicted
 * @param tokensOfRecoveries the most that any repair could save: the input of the turns from a
 *     failure to the next success of that tool, within one request
 * @param likely those of the unknown ones that worked after a vain try by the agent
 * @param irregular calls that succeeded but hold a null, do not fit their schema, or are in a loop
 */
record FileResult(
    long failures,
    long repaired,
    long contradicted,
    long unknown,
    long tokens,
    long tokensSaved,
    long tokensOfRecoveries,
    long likely,
    long tokensLikelySaved,
    Map<String, Long> repairedByTool,
    Map<String, Long> failuresByTool,
    long succeededCalls,
    long healthyCallsChanged,
    List<Misfit> irregular) {

  record Misfit(String place, String tool, String verdict, String detail) {}

  /** Empty if the file holds no conversation. */
  static Optional<FileResult> of(Path file, Consumer<String> problems) throws IOException {
    Suggester suggester = new Suggester();
    if (read(file, problems, suggester::learn, even -> {}) == 0) {
      return Optional.empty();
    }
    Study study = new Study(new Replay(PolicyLoader.parse(Suggester.accepted(suggester.yaml()))));
    read(file, reportedAlready -> {}, study::check, study::score);
    return Optional.of(study.result());
  }

  private static long read(
      Path file, Consumer<String> problems, Consumer<RecordedRun> odd, Consumer<RecordedRun> even)
      throws IOException {
    AtomicLong number = new AtomicLong();
    TraceReader.read(
        file,
        run -> {
          if (run.source() == LogFormat.TRACE_WITHOUT_CONTENT) {
            problems.accept(run.place() + ": a trace without content cannot be replayed");
          } else {
            (number.incrementAndGet() % 2 == 1 ? odd : even).accept(run);
          }
        },
        problems);
    return number.get();
  }

  private static final class Study {
    private static final int MOST_LISTED = 1_000;

    private final Replay replay;
    private final Forecast all = new Forecast();
    private final Forecast heldOut = new Forecast();
    private final Map<String, Long> failuresByTool = new TreeMap<>();
    private final Map<String, Long> repairedByTool = new TreeMap<>();
    private final List<Misfit> misfits = new ArrayList<>();
    private long tokensOfRecoveries;

    Study(Replay replay) {
      this.replay = replay;
    }

    void check(RecordedRun run) {
      check(run, replay.findings(run));
    }

    private void check(RecordedRun run, Replay.Findings findings) {
      all.add(run, findings);
      Set<Node> listed = new HashSet<>();
      for (ReplayedCall finding : findings.calls()) {
        if (!finding.call().wentWrong()) {
          listed.add(finding.call().node());
          list(run, finding.call().node(), TraceEncoder.word(finding.verdict()), finding.detail());
        }
      }
      for (Node call : run.calls()) {
        if (call.status() == Status.SUCCEEDED
            && !listed.contains(call)
            && Leaves.of(call.input()).values().stream().anyMatch(JsonNode::isNull)) {
          list(run, call, "null-passed", "runs as it was sent: " + call.input());
        }
      }
    }

    private void list(RecordedRun run, Node call, String verdict, String detail) {
      if (misfits.size() < MOST_LISTED) {
        misfits.add(new Misfit(run.place(), call.name(), verdict, detail));
      }
    }

    void score(RecordedRun run) {
      Replay.Findings findings = replay.findings(run);
      check(run, findings);
      heldOut.add(run, findings);
      UserRequest.in(run).forEach(request -> addRecoveries(request.calls()));
      for (ReplayedCall finding : findings.calls()) {
        if (finding.call().wentWrong()) {
          failuresByTool.merge(finding.call().tool(), 1L, Long::sum);
        }
        if (finding.verdict() == Prediction.REPAIRED) {
          repairedByTool.merge(finding.call().tool(), 1L, Long::sum);
        }
      }
    }

    private void addRecoveries(List<RecordedCall> calls) {
      Map<String, Integer> failingSince = new HashMap<>();
      Set<Node> turns = new HashSet<>();
      for (int index = 0; index < calls.size(); index++) {
        RecordedCall call = calls.get(index);
        if (call.wentWrong()) {
          failingSince.putIfAbsent(call.tool(), index);
        } else if (failingSince.containsKey(call.tool())) {
          int first = failingSince.remove(call.tool());
          calls.subList(first + 1, index + 1).stream()
              .flatMap(later -> Stream.ofNullable(later.author()))
              .filter(turn -> !turn.equals(calls.get(first).author()))
              .forEach(turns::add);
        }
      }
      tokensOfRecoveries += turns.stream().mapToLong(turn -> turn.tokens().input()).sum();
    }

    FileResult result() {
      long repaired = heldOut.count(Prediction.REPAIRED);
      long contradicted = heldOut.count(Prediction.CONTRADICTED);
      return new FileResult(
          heldOut.failures(),
          repaired,
          contradicted,
          heldOut.failures() - repaired - contradicted,
          heldOut.baseline().input(),
          heldOut.sure().input(),
          tokensOfRecoveries,
          heldOut.count(Prediction.LIKELY),
          heldOut.likely().input(),
          repairedByTool,
          failuresByTool,
          all.successes(),
          all.count(Prediction.HEALTHY_CHANGED),
          misfits);
    }
  }
}
