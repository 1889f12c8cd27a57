package dev.repairscope.cli.suggest;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.FailureKind;
import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.internal.failure.Masker;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Learns a policy from recorded runs, in one pass and bounded memory.
 *
 * <p>Failures are grouped by tool and {@link ErrorShape}. A group seen in two conversations gives a
 * rule. What the agent did between a failure and its next call of that tool is a {@link Recovery}:
 * the tools of those that helped give {@code may-call}, and one that accounts for most of them, in
 * three conversations, gives a remedy.
 */
public final class Suggester {
  private static final int MOST_GROUPS = 10_000;
  private static final int MOST_TOOLS = 2_000;
  private static final Pattern TOOL_NAME = Pattern.compile("\\w[\\w.-]{0,127}");
  private static final Masker MASKER = new Masker(List.of());

  private final Map<ErrorGroup, Evidence> groups = new LinkedHashMap<>();
  private final Map<String, ToolEvidence> tools = new TreeMap<>();
  private long conversations;

  private record ErrorGroup(String tool, ErrorShape.Wording form) {}

  /** Also keeps out what a policy would take for a glob. */
  static boolean isToolName(String name) {
    return TOOL_NAME.matcher(name).matches();
  }

  /** The run must have been recorded with its content. */
  public void learn(RecordedRun run) {
    conversations++;
    Set<String> offered =
        run.tools().stream().map(tool -> tool.path("name").asText()).collect(Collectors.toSet());
    for (RecordedCall.UserRequest request : RecordedCall.byRequest(run)) {
      List<RecordedCall> calls = request.calls().stream().map(Suggester::masked).toList();
      for (int index = 0; index < calls.size(); index++) {
        String name = calls.get(index).tool();
        boolean real = isToolName(name) && (offered.isEmpty() || offered.contains(name));
        if (real && (tools.size() < MOST_TOOLS || tools.containsKey(name))) {
          learn(tools.computeIfAbsent(name, ToolEvidence::new), calls, index, run.place());
        }
      }
    }
  }

  /** A policy with its evidence in comments. */
  public String yaml() {
    Map<String, List<Evidence>> recurring =
        groups.values().stream()
            .filter(group -> group.seen.conversations >= 2)
            .collect(Collectors.groupingBy(group -> group.tool));
    return new PolicyText(conversations, tools.values(), recurring).toString();
  }

  private void learn(ToolEvidence tool, List<RecordedCall> calls, int index, String place) {
    RecordedCall call = calls.get(index);
    tool.addCall(call);
    if (!call.failed() || call.neverRan() || call.kind().equals(Optional.of(FailureKind.FATAL))) {
      return;
    }
    forgetRareGroups();
    ErrorShape error = ErrorShape.of(call);
    Evidence evidence =
        groups.computeIfAbsent(
            new ErrorGroup(call.tool(), error.form()),
            key -> new Evidence(key.tool(), error, place));
    evidence.addFailure(call, error, conversations);
    Recovery.after(calls, index)
        .ifPresent(
            recovery -> {
              evidence.addRecovery(call, error, recovery, conversations);
              tool.addRecovery(recovery, conversations);
            });
  }

  private void forgetRareGroups() {
    if (groups.size() >= MOST_GROUPS) {
      groups.entrySet().stream()
          .sorted(Comparator.comparingLong(group -> group.getValue().seen.conversations))
          .limit(MOST_GROUPS / 2)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(groups::remove);
    }
  }

  /** A policy gets committed, and a chat log has not been masked. */
  private static RecordedCall masked(RecordedCall call) {
    Node node = call.node();
    if (!call.failed()) {
      return call;
    }
    String error = MASKER.error(node.output());
    return new RecordedCall(
        new Node(
            node.id(),
            node.type(),
            node.name(),
            node.input(),
            error,
            node.status(),
            node.tokens(),
            0,
            0),
        call.author(),
        call.byRepair(),
        call.failure());
  }
}
