package dev.repairscope.internal.engine;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.permit.Tiers;
import dev.repairscope.internal.policy.ResourceGlob;
import dev.repairscope.internal.policy.ScopePolicy;
import dev.repairscope.internal.text.Excerpt;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines of a repair's prompt that say what the model must keep to. */
final class PromptRules {
  private static final int RULES_LENGTH = 2_000;
  private static final int NAME_LENGTH = 300;
  private static final int BARRED_WRITES = 5;

  /** A prohibition bears on a repair even if it shares no word with the failure. */
  private static final Pattern BINDING =
      Pattern.compile("(?i)\\b(?:never|must|only|not|cannot|don.t|always|forbidden)\\b");

  private PromptRules() {}

  /** The parts of the agent's system prompt that bear on the failure, or on the writes on offer. */
  static Optional<String> ofAgent(Repair repair, List<Tool> offered) {
    String rules =
        repair.agent().conversation().earlier().stream()
            .filter(Conversation.Message.Instructions.class::isInstance)
            .map(Conversation.Message::text)
            .collect(Collectors.joining("\n"));
    String writes =
        offered.stream()
            .filter(tool -> !tool.reads())
            .map(tool -> tool.name() + " " + tool.schema().parameterNames())
            .collect(Collectors.joining(" "));
    return Optional.of(rules)
        .filter(text -> !text.isBlank())
        .map(
            text ->
                Excerpt.filling(
                    repair.agent().forModel(repair.screen().instructions(text)),
                    RepairPrompt.subject(repair) + " " + writes,
                    RULES_LENGTH,
                    BINDING))
        .map(
            text ->
                "The agent's rules, which the repair must keep too: "
                    + Texts.quote(text, RULES_LENGTH));
  }

  /** What would be refused, so that no reply is wasted on it. */
  static List<String> ofPermit(Repair repair, List<Tool> offered) {
    List<String> lines = new ArrayList<>();
    if (!repair.policy().frozen().isEmpty()) {
      lines.add("Do not change: " + String.join(", ", repair.policy().frozen()));
    }
    if (Tiers.editsOnlyFaults(repair.policy())) {
      lines.add("Change only the form of the faulty arguments. Keep every value that was sent.");
    }
    if (repair.permit().replacesText() && !Tiers.editsOnlyFaults(repair.policy())) {
      lines.add(
          "Bring the old and the new text up to date alike, so that they differ only as the agent meant. Keep the lines that mark the place.");
    }
    Set<String> writers =
        offered.stream().filter(tool -> !tool.reads()).map(Tool::name).collect(Collectors.toSet());
    if (!writers.isEmpty()) {
      lines.addAll(scope(repair, writers.size() > 1));
      lines.addAll(barred(repair, writers));
    }
    return lines;
  }

  private static List<String> scope(Repair repair, boolean mayCallOthers) {
    List<String> lines = new ArrayList<>();
    ScopePolicy scope = repair.policy().scope();
    Set<String> own = repair.permit().resources();
    if (!own.isEmpty()) {
      lines.add(
          "You may write to "
              + quoted(own.stream())
              + (mayCallOthers ? " and create parent folders" : "")
              + (scope.mayTouch().isEmpty() ? ", and nowhere else." : "."));
    }
    if (!scope.mayTouch().isEmpty()) {
      lines.add(
          "You may write to "
              + quoted(scope.mayTouch().stream().map(ResourceGlob::text))
              + ", but not where another call has written.");
    }
    if (!scope.protect().isEmpty()) {
      lines.add("Never write to " + quoted(scope.protect().stream().map(ResourceGlob::text)) + ".");
    }
    return lines;
  }

  private static List<String> barred(Repair repair, Set<String> writers) {
    ToolCall failed =
        new ToolCall(repair.original().tool().name(), repair.original().reading().text());
    Set<ToolCall> own =
        repair.agent().ownStepsFrom(0).stream()
            .map(step -> new ToolCall(step.name(), step.input()))
            .collect(Collectors.toSet());
    List<ToolCall> writes =
        Stream.of(WriteState.FINISHED, WriteState.UNKNOWN)
            .flatMap(ending -> repair.run().writes().thatEnded(ending).stream())
            .filter(write -> writers.contains(write.tool()) && own.contains(write))
            // The agent itself asked for this one again, so the repair may run it.
            .filter(write -> !write.equals(failed))
            .distinct()
            .toList();
    return writes.stream()
        .skip(Math.max(0, writes.size() - BARRED_WRITES))
        .map(
            write ->
                "Do not repeat: "
                    + RepairPrompt.call(
                        write.tool(), repair.masker().mask(write.arguments()), NAME_LENGTH))
        .toList();
  }

  private static String quoted(Stream<String> names) {
    return Texts.cut(
        names.map(name -> Texts.quote(name, NAME_LENGTH)).collect(Collectors.joining(", ")),
        RULES_LENGTH);
  }
}
