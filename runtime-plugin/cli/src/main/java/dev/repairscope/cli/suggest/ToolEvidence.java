package dev.repairscope.cli.suggest;

import dev.repairscope.Effect;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.internal.call.Tool;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How one tool fared, and which others were called to get it to work. */
final class ToolEvidence {
  private static final int MOST_HELPERS = 100;

  final String name;
  final boolean writes;

  /** What its name or its server's hint suggests, if its code declares nothing. */
  final @Nullable Effect likelyEffect;

  /** The failures that the engine knows to be refusals. */
  final Count refused = new Count();

  long answersLost;
  long calls;
  long failures;
  long recoveries;
  private final Map<String, Count> helpers = new TreeMap<>();

  ToolEvidence(Tool tool) {
    name = tool.name();
    writes = tool.writes();
    boolean hintedIdempotent =
        !tool.policy().effectDeclared() && tool.claims().hinted() == Effect.IDEMPOTENT;
    likelyEffect =
        tool.policy().looksLikeRead() ? Effect.READ : hintedIdempotent ? Effect.IDEMPOTENT : null;
  }

  void addCall(RecordedCall call, long conversation) {
    calls++;
    failures += call.wentWrong() ? 1 : 0;
    if (call.mayHaveWorked()) {
      answersLost++;
    } else if (call.isRecognized() && !call.neverRan()) {
      refused.add(conversation);
    }
  }

  void addRecovery(Recovery recovery, long conversation) {
    if (!recovery.helped() || recovery.between().isEmpty()) {
      return;
    }
    recoveries++;
    recovery.between().stream()
        .filter(call -> !call.wentWrong() && Suggester.isToolName(call.tool()))
        .map(RecordedCall::tool)
        .distinct()
        .filter(tool -> helpers.size() < MOST_HELPERS || helpers.containsKey(tool))
        .forEach(tool -> helpers.computeIfAbsent(tool, unused -> new Count()).add(conversation));
  }

  /** The tools in a fifth of the recoveries or more, in two conversations at least. */
  List<Map.Entry<String, Count>> helpers() {
    return helpers.entrySet().stream()
        .filter(
            tool -> tool.getValue().conversations >= 2 && 5 * tool.getValue().times >= recoveries)
        .toList();
  }
}
