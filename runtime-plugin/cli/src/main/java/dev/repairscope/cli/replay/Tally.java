package dev.repairscope.cli.replay;

import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The sums of a replay over many runs. */
public final class Tally {
  private final Map<Prediction, Long> counts = new EnumMap<>(Prediction.class);
  private long failures;
  private long successes;
  private long tokens;
  private long tokensSaved;

  public void add(RecordedRun run, List<ReplayedCall> findings) {
    tokens += run.steps().nodes().stream().mapToLong(node -> node.tokens().input()).sum();
    successes +=
        RecordedCall.byRequest(run).stream()
            .flatMap(request -> request.calls().stream())
            .filter(call -> !call.failed() && !call.byRepair())
            .count();
    for (ReplayedCall finding : findings) {
      counts.merge(finding.verdict(), 1L, Long::sum);
      failures += finding.call().failed() ? 1 : 0;
      tokensSaved += finding.tokensSaved();
    }
  }

  public long count(Prediction verdict) {
    return counts.getOrDefault(verdict, 0L);
  }

  public long failures() {
    return failures;
  }

  public long successes() {
    return successes;
  }

  /** The input tokens of every recorded model call. */
  public long tokens() {
    return tokens;
  }

  public long tokensSaved() {
    return tokensSaved;
  }
}
