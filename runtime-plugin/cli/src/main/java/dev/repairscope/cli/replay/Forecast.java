package dev.repairscope.cli.replay;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedEvent;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.text.Texts;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;

/** The sums of a replay over many runs, in bounded memory. */
public final class Forecast {
  private static final int MOST_NAMES = 2_000;

  private final Map<Prediction, Long> counts = new EnumMap<>(Prediction.class);
  private final Map<String, ModelRepairs> byRule = new TreeMap<>();
  private final Map<String, Map<RepeatedWrites.Fate, Long>> repeats = new TreeMap<>();
  private long failures;
  private long successes;
  private Tokens baseline = TokenSums.NONE;
  private Tokens sure = TokenSums.NONE;
  private Tokens alreadySaved = TokenSums.NONE;
  private Tokens likely = TokenSums.NONE;
  private ModelRepairs modelRepairs =
      new ModelRepairs(0, TokenSums.NONE, TokenSums.NONE, TokenSums.NONE);
  private boolean estimated;
  private boolean lacksExceptions;

  /**
   * Failures that go to the repair model.
   *
   * @param saved the agent's turns that are needless if every repair works
   * @param firstPrompts what the repairs cost if each works at once
   * @param allPrompts what they cost if none works
   */
  public record ModelRepairs(long count, Tokens saved, Tokens firstPrompts, Tokens allPrompts) {
    ModelRepairs plus(ModelRepairs more) {
      return new ModelRepairs(
          count + more.count,
          TokenSums.of(saved, more.saved),
          TokenSums.of(firstPrompts, more.firstPrompts),
          TokenSums.of(allPrompts, more.allPrompts));
    }
  }

  public void add(RecordedRun run, Replay.Findings findings) {
    estimated |= run.tokensEstimated();
    lacksExceptions |= run.source() == RecordedRun.LogFormat.CHAT_LOG;
    for (Node node : run.steps().nodes()) {
      if (node.type() != NodeType.REPAIR && node.type() != NodeType.REVIEW) {
        baseline = TokenSums.of(baseline, node.tokens());
      }
    }
    for (UserRequest request : UserRequest.in(run)) {
      successes +=
          request.calls().stream().filter(call -> !call.wentWrong() && !call.byRepair()).count();
      baseline = request.sparedByRepairs().values().stream().reduce(baseline, TokenSums::of);
    }
    findings.calls().forEach(this::add);
    for (RepeatedWrites.Repeat repeat : findings.repeats()) {
      repeats
          .computeIfAbsent(
              bounded(repeat.tool(), repeats), tool -> new EnumMap<>(RepeatedWrites.Fate.class))
          .merge(repeat.fate(), 1L, Long::sum);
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

  /** What the agent spends on these runs without RepairScope. */
  public Tokens baseline() {
    return baseline;
  }

  /** What the repairs save that need no model and that the recording confirms. */
  public Tokens sure() {
    return sure;
  }

  /** The part of {@link #sure} that is estimated, since recorded repairs spared those turns. */
  public Tokens alreadySaved() {
    return alreadySaved;
  }

  /**
   * What the {@link Prediction#LIKELY} repairs save beyond that, with the calls that a trace shows
   * normalized.
   */
  public Tokens likely() {
    return likely;
  }

  public ModelRepairs modelRepairs() {
    return modelRepairs;
  }

  public Map<String, ModelRepairs> modelRepairsByRule() {
    return byRule;
  }

  /** By tool. */
  public Map<String, Map<RepeatedWrites.Fate, Long>> repeatedWrites() {
    return repeats;
  }

  /** Whether any turn's tokens are a count of characters. */
  public boolean isEstimated() {
    return estimated;
  }

  /** Whether any run is from a chat log, which holds only the text of an exception. */
  public boolean lacksExceptions() {
    return lacksExceptions;
  }

  private void add(ReplayedCall finding) {
    counts.merge(finding.verdict(), 1L, Long::sum);
    failures += finding.call().wentWrong() ? 1 : 0;
    if (!finding.prompts().isEmpty()) {
      ModelRepairs one =
          new ModelRepairs(
              1,
              finding.saved(),
              finding.prompts().get(0),
              finding.prompts().stream().reduce(TokenSums.NONE, TokenSums::of));
      modelRepairs = modelRepairs.plus(one);
      byRule.merge(bounded(finding.rule(), byRule), one, ModelRepairs::plus);
    } else if (finding.verdict() != Prediction.REPAIRED) {
      likely = TokenSums.of(likely, finding.saved());
    } else {
      sure = TokenSums.of(sure, finding.saved());
      if (finding.call().event(RecordedEvent.REPAIRED).isPresent()) {
        alreadySaved = TokenSums.of(alreadySaved, finding.saved());
      }
    }
  }

  private static String bounded(String name, Map<String, ?> known) {
    String cut = Texts.cut(name, 300);
    return known.size() < MOST_NAMES || known.containsKey(cut) ? cut : "others";
  }
}
