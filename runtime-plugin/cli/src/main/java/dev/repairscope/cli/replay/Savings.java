package dev.repairscope.cli.replay;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.cli.log.RecordedCall;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of a request's calls repairs have taken over, and which model calls that makes needless.
 */
final class Savings {
  private final Map<Integer, Integer> callsLeftByAuthor = new HashMap<>();
  private final Set<Integer> takenOver = new HashSet<>();

  Savings(List<RecordedCall> calls) {
    for (RecordedCall call : calls) {
      if (call.author() != null) {
        callsLeftByAuthor.merge(call.author().id(), 1, Integer::sum);
      }
    }
  }

  boolean isTakenOver(RecordedCall call) {
    return takenOver.contains(call.node().id());
  }

  /** Returns the input tokens of each model call that asked for nothing but such calls. */
  long takeOver(List<RecordedCall> calls) {
    long saved = 0;
    for (RecordedCall call : calls) {
      Node author = call.author();
      if (takenOver.add(call.node().id())
          && author != null
          && callsLeftByAuthor.merge(author.id(), -1, Integer::sum) == 0) {
        saved += author.tokens().input();
      }
    }
    return saved;
  }
}
