package dev.repairscope.cli.trace;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.cli.trace.Incident.Resolution;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.policy.Tariff;
import dev.repairscope.internal.text.Texts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The sums over every run that was read, in bounded memory. */
final class Summary {
  private static final int MOST_KINDS = 10_000;
  private static final int LISTED = 10;

  long runs;
  long calls;
  long failures;
  long repaired;
  long recovered;
  long normalized;
  Tokens agentTokens = TokenSums.NONE;
  Tokens repairTokens = TokenSums.NONE;
  boolean estimated;
  final Map<String, Long> repairedByTier = new TreeMap<>();
  private Tokens spared = TokenSums.NONE;
  private final Map<List<String>, Costly> kinds = new HashMap<>();

  /** The failures of one tool with errors of one form. */
  record Costly(String tool, String form, long times, long repaired, long tokens) {
    Costly plus(Costly more) {
      return new Costly(
          tool, form, times + more.times, repaired + more.repaired, tokens + more.tokens);
    }
  }

  void add(RecordedRun run, List<Incident> incidents) {
    runs++;
    estimated |= run.tokensEstimated();
    for (UserRequest request : UserRequest.in(run)) {
      calls += request.calls().stream().filter(call -> !call.byRepair()).count();
      spared = request.sparedByRepairs().values().stream().reduce(spared, TokenSums::of);
    }
    for (Node node : run.steps().nodes()) {
      boolean ours = node.type() == NodeType.REPAIR || node.type() == NodeType.REVIEW;
      if (ours) {
        repairTokens = TokenSums.of(repairTokens, node.tokens());
      } else {
        agentTokens = TokenSums.of(agentTokens, node.tokens());
      }
    }
    incidents.forEach(this::add);
  }

  /** An estimate of what the recorded repairs saved, less what they cost. */
  long savedTokens() {
    return spared.total() - repairTokens.total();
  }

  double savedMoney(Tariff tariff) {
    return tariff.agent().of(spared) - tariff.repair().of(repairTokens);
  }

  /** The dearest first. */
  List<Costly> costliest() {
    return ranked().limit(LISTED).toList();
  }

  private void add(Incident incident) {
    if (!incident.isFailure()) {
      normalized++;
      return;
    }
    failures++;
    recovered += incident.ending() == Resolution.RECOVERED ? 1 : 0;
    long mended = incident.ending() == Resolution.REPAIRED ? 1 : 0;
    repaired += mended;
    if (mended > 0) {
      repairedByTier.merge(incident.tier(), 1L, Long::sum);
    }
    if (kinds.size() >= MOST_KINDS) {
      ranked().skip(MOST_KINDS / 2).toList().forEach(k -> kinds.remove(List.of(k.tool, k.form)));
    }
    String tool = Texts.cut(incident.tool(), 100);
    kinds.merge(
        List.of(tool, incident.form()),
        new Costly(tool, incident.form(), 1, mended, incident.cost()),
        Costly::plus);
  }

  private Stream<Costly> ranked() {
    return kinds.values().stream()
        .sorted(
            Comparator.comparingLong(Costly::tokens)
                .thenComparingLong(Costly::times)
                .reversed()
                .thenComparing(Costly::tool)
                .thenComparing(Costly::form));
  }
}
