package dev.repairscope.cli.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.Effect;
import dev.repairscope.FailureKind;
import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.ErrorText;
import dev.repairscope.cli.log.Leaves;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.RecordedEvent;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.cli.replay.Replay;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.tree.Lazy;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Learns a policy from recorded runs, in one pass and bounded memory. The engine says what each
 * tool is, and which failures it mends or knows without a rule.
 *
 * <p>An {@link ErrorGroup} that is seen in two conversations gives a rule. What the agent did
 * between a failure and its next call of that tool is a {@link Recovery}: the tools of those that
 * helped give {@code may-call}, and one that accounts for most of them, in three conversations,
 * gives a remedy.
 */
public final class Suggester {
  private static final int MOST_GROUPS = 10_000;
  private static final int MOST_TOOLS = 2_000;
  private static final int MOST_NAMES = 1_000;
  private static final Pattern TOOL_NAME = Pattern.compile("\\w[\\w.-]{0,127}");
  private static final Pattern CAPITALIZED = Pattern.compile("\\p{Lu}\\p{Ll}++");
  private static final Pattern MARKS =
      Pattern.compile("(?m)^( *)" + Pattern.quote(PolicyText.MARK));
  private static final Masker MASKER = new Masker(List.of());

  private final Replay engine = new Replay(PolicyLoader.preset("balanced"));
  private final Map<ErrorGroup, Evidence> groups = new LinkedHashMap<>();
  private final Map<String, ToolEvidence> tools = new TreeMap<>();
  private long conversations;

  /** A draft with every suggestion accepted. */
  public static String accepted(String draft) {
    return MARKS.matcher(draft).replaceAll("$1");
  }

  /** Also keeps out what a policy would take for a glob. */
  static boolean isToolName(String name) {
    return TOOL_NAME.matcher(name).matches();
  }

  /** The run must have been recorded with its content. */
  public void learn(RecordedRun run) {
    conversations++;
    Toolbox toolbox = engine.toolsOf(run);
    for (UserRequest request : UserRequest.in(run)) {
      Supplier<Set<String>> names = new Lazy<>(() -> namesIn(request));
      for (int index = 0; index < request.calls().size(); index++) {
        RecordedCall call = request.calls().get(index);
        Tool tool = toolbox.find(call.tool()).orElse(null);
        if (tool == null
            || !isToolName(tool.name())
            || (tools.size() >= MOST_TOOLS && !tools.containsKey(tool.name()))) {
          continue;
        }
        ToolEvidence evidence = tools.computeIfAbsent(tool.name(), name -> new ToolEvidence(tool));
        evidence.addCall(call, conversations);
        if (call.wentWrong() && mayNeedRule(call, tool, run)) {
          // A policy gets committed, and a chat log has not been masked.
          ErrorShape error = ErrorShape.of(call, MASKER.error(call.output()), names.get());
          Optional<Recovery> recovery = Recovery.after(request.calls(), index);
          recovery.ifPresent(found -> evidence.addRecovery(found, conversations));
          learn(call, error, recovery, toolbox, run.place());
        }
      }
    }
  }

  /** A draft, with its evidence in comments. */
  public String yaml() {
    List<Evidence> recurring = groups.values().stream().filter(Evidence::makesARule).toList();
    Map<ErrorGroup, Long> covered =
        recurring.stream()
            .filter(rule -> rule.group.form() != null)
            .collect(
                Collectors.groupingBy(
                    rule -> rule.group.withAnyWording(),
                    Collectors.summingLong(rule -> rule.seen.times)));
    Map<String, List<Evidence>> rules =
        recurring.stream()
            .flatMap(rule -> rule.beside(covered.getOrDefault(rule.group, 0L)).stream())
            .filter(rule -> !isIdle(rule))
            // The first rule that matches wins, so those for any wording come last.
            .sorted(
                Comparator.comparing((Evidence rule) -> rule.group.form() == null)
                    .thenComparingLong(rule -> -rule.seen.times))
            .collect(Collectors.groupingBy(rule -> rule.group.tool()));
    return new PolicyText(conversations, tools.values(), rules).toString();
  }

  /**
   * A read may run again anyway, so a rule that only repeats its error would put the log's text to
   * no use.
   */
  private boolean isIdle(Evidence rule) {
    ToolEvidence tool = Objects.requireNonNull(tools.get(rule.group.tool()));
    return (!tool.writes || tool.likelyEffect == Effect.READ)
        && !rule.group.isTyped()
        && !rule.matchers.contains("result")
        && rule.kind().isEmpty()
        && rule.remedy().isEmpty();
  }

  /** Arguments that do not fit are normalized or sent back before any rule is asked. */
  private static boolean mayNeedRule(RecordedCall call, Tool tool, RecordedRun run) {
    boolean fitted =
        run.source() == RecordedRun.LogFormat.CHAT_LOG
            ? Call.of(tool, call.node().input()).reading() instanceof Reading.Valid
                || call.node().input().isBlank()
            : call.passedItsCheck() || call.event(RecordedEvent.NORMALIZED).isPresent();
    return fitted && !call.neverRan() && !call.kind().equals(Optional.of(FailureKind.FATAL));
  }

  private void learn(
      RecordedCall call,
      ErrorShape error,
      Optional<Recovery> recovery,
      Toolbox toolbox,
      String place) {
    forgetRareGroups();
    ErrorGroup worded = ErrorGroup.of(call, error);
    boolean general = worded.isTyped() || ErrorText.saysNo(call.output());
    for (ErrorGroup group : general ? List.of(worded, worded.withAnyWording()) : List.of(worded)) {
      Evidence evidence = groups.computeIfAbsent(group, key -> new Evidence(key, place));
      evidence.addFailure(call, error, conversations);
      List<String> values = group.form() == null ? List.of() : error.values();
      recovery.ifPresent(
          found ->
              evidence.addRecovery(
                  found,
                  () -> Remedy.of(call, values, withoutLooking(found.between(), toolbox), toolbox),
                  conversations));
    }
  }

  /**
   * Agents look around in different ways before they act, so reads count only where there is
   * nothing else.
   */
  private static List<RecordedCall> withoutLooking(List<RecordedCall> calls, Toolbox toolbox) {
    List<RecordedCall> acts =
        calls.stream()
            .filter(
                call ->
                    toolbox
                        .find(call.tool())
                        .filter(tool -> tool.reads() || tool.policy().looksLikeRead())
                        .isEmpty())
            .toList();
    return acts.isEmpty() ? calls : acts;
  }

  /**
   * The capitalized words that the user wrote within a sentence, or that the agent passed to a
   * tool.
   */
  private static Set<String> namesIn(UserRequest request) {
    Stream<String> written =
        ErrorShape.NAME.matcher(request.text()).results().map(MatchResult::group);
    Stream<String> passed =
        request.calls().stream()
            .flatMap(call -> Leaves.of(call.node().input()).values().stream())
            .map(JsonNode::asText)
            .filter(value -> value.length() <= 60);
    return Stream.concat(written, passed)
        .flatMap(text -> CAPITALIZED.matcher(text).results().map(MatchResult::group))
        .limit(MOST_NAMES)
        .collect(Collectors.toSet());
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
}
