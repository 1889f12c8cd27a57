package dev.repairscope.cli.suggest;

import dev.repairscope.cli.log.RecordedCall;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** How one tool fared, and which others were called to get it to work. */
final class ToolEvidence {
  private static final int MOST_HELPERS = 100;
  private static final Pattern NAMED_LIKE_A_READ =
      Pattern.compile(
          "(?:get|list|find|search|read|fetch|look_?up|query|view|show|display|check|calculate|estimate)"
              + "(?![a-z])(?!.*(?:_(?:and|or)_|(?:And|Or)[A-Z]))(?!_?(?i:in|out)(?![a-z])).*");

  final String name;
  long calls;
  long failures;
  long recoveries;
  private final Map<String, Count> helpers = new TreeMap<>();

  ToolEvidence(String name) {
    this.name = name;
  }

  void addCall(RecordedCall call) {
    calls++;
    failures += call.failed() ? 1 : 0;
  }

  void addRecovery(Recovery recovery, long conversation) {
    if (!recovery.helped() || recovery.between().isEmpty()) {
      return;
    }
    recoveries++;
    recovery.between().stream()
        .filter(call -> !call.failed() && Suggester.isToolName(call.tool()))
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

  boolean isNamedLikeARead() {
    return NAMED_LIKE_A_READ.matcher(name).matches();
  }
}
