package dev.repairscope.cli.replay;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.internal.call.TokenSums;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Which of a request's calls repairs take over, and which turns that makes needless. No turn counts
 * twice.
 */
final class Savings {
  /** A later success of the tool than this is no longer an answer to the failure. */
  private static final int HORIZON = 12;

  private final List<RecordedCall> calls;
  private final Map<Integer, Tokens> spared;
  private final Map<Integer, Tokens> sparedByNormalizing;
  private final Map<Integer, Integer> callsLeftByTurn = new HashMap<>();
  private final Set<Integer> takenOver = new HashSet<>();

  Savings(UserRequest request) {
    calls = request.calls();
    spared = request.sparedByRepairs();
    sparedByNormalizing = request.sparedByNormalizing();
    calls.forEach(
        call -> turnOf(call).ifPresent(turn -> callsLeftByTurn.merge(turn.id(), 1, Integer::sum)));
  }

  Tokens ofNormalizing(RecordedCall call) {
    return sparedByNormalizing.getOrDefault(call.node().id(), TokenSums.NONE);
  }

  boolean isTakenOver(RecordedCall call) {
    return takenOver.contains(call.node().id());
  }

  /**
   * Returns the tokens of each turn that asked for nothing but such calls, and of one that a
   * recorded repair spared.
   */
  Tokens takeOver(RecordedCall failed, List<RecordedCall> later) {
    Tokens saved = spared.getOrDefault(failed.node().id(), TokenSums.NONE);
    for (RecordedCall call : later) {
      Optional<Node> turn = turnOf(call);
      if (takenOver.add(call.node().id())
          && turn.isPresent()
          && callsLeftByTurn.merge(turn.get().id(), -1, Integer::sum) == 0) {
        saved = TokenSums.of(saved, turn.get().tokens());
      }
    }
    return saved;
  }

  /** As {@link #takeOver}, for the calls up to the next success of the tool that failed there. */
  Tokens takeOverRecovery(int failure) {
    RecordedCall failed = calls.get(failure);
    for (int index = failure + 1; index < Math.min(calls.size(), failure + HORIZON); index++) {
      RecordedCall again = calls.get(index);
      if (again.tool().equals(failed.tool())
          && !again.wentWrong()
          && (again.byRepair() || !again.isInSameReplyAs(failed))) {
        return takeOver(
            failed,
            calls.subList(failure + 1, index + 1).stream()
                .filter(call -> !call.isInSameReplyAs(failed))
                .toList());
      }
    }
    return takeOver(failed, List.of());
  }

  private static Optional<Node> turnOf(RecordedCall call) {
    return Optional.ofNullable(call.author())
        .filter(author -> author.type() == NodeType.MODEL_TURN && !call.byRepair());
  }
}
