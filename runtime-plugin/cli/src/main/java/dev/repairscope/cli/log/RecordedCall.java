package dev.repairscope.cli.log;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.FailureKind;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.failure.Failure.Progress;
import dev.repairscope.internal.failure.Thrown;
import dev.repairscope.internal.tree.ReplayFacts.Shown;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An attempt at a tool call that has a result.
 *
 * @param author the model turn or repair that asked for it; null if that was not recorded
 * @param byRepair whether RepairScope made it, and not the agent
 * @param wentWrong whether it failed, or returned what looks like an error
 */
public record RecordedCall(
    Node node,
    @Nullable Node author,
    boolean byRepair,
    List<RecordedEvent> events,
    boolean wentWrong) {

  private static final Pattern OBSCURED = Pattern.compile("\\*\\*\\*| characters cut \\.\\.\\.]");

  /** Equal for calls of one tool whose arguments mean the same. */
  public static String key(String tool, String arguments) {
    String given = arguments.isBlank() ? "{}" : arguments;
    return tool + " " + ArgumentJson.parse(given).map(ArgumentJson::canonical).orElse(given);
  }

  /** Of the call as the tool got it. */
  public String key() {
    return key(tool(), node.input());
  }

  public String tool() {
    return node.name();
  }

  /** The call as the model wrote it. */
  public ToolCall sent() {
    return event(RecordedEvent.NORMALIZED)
        .map(event -> event.fields().path("sent"))
        .map(sent -> new ToolCall(sent.path("tool").asText(), sent.path("arguments").asText()))
        .orElseGet(() -> new ToolCall(tool(), node.input()));
  }

  /** Whether the recording has it as a failure. */
  public boolean failed() {
    return node.status() != Status.SUCCEEDED;
  }

  public Optional<RecordedEvent> event(String kind) {
    return events.stream().filter(event -> event.is(kind)).reduce((before, after) -> after);
  }

  /** The tool's own words, where the tree may have those of an error handler. */
  public String output() {
    return RecordedEvent.errorIn(events).orElse(node.output());
  }

  /**
   * How its failure showed. Empty if a chat log has it only by its text, as it may then have been
   * thrown or returned.
   */
  public Optional<Shown> shown() {
    return failed()
        ? event(RecordedEvent.FAILED)
            .map(event -> TraceDecoder.constant(Shown.class, event.fields().path("shown")))
            .orElse(Optional.of(Shown.FLAGGED))
        : Optional.of(Shown.RETURNED);
  }

  public Optional<Thrown> thrown() {
    return event(RecordedEvent.FAILED).flatMap(event -> TraceDecoder.thrown(event.fields()));
  }

  /** How RepairScope classified its failure, which only a trace says. */
  public Optional<FailureKind> kind() {
    return event(RecordedEvent.FAILED)
        .flatMap(event -> TraceDecoder.constant(FailureKind.class, event.fields().path("kind")));
  }

  /** Whether it was refused before the tool's body ran. */
  public boolean neverRan() {
    return shown().equals(Optional.of(Shown.NOT_RUN))
        || thrown().filter(thrown -> thrown.progress() == Progress.BODY_NEVER_RAN).isPresent();
  }

  /** Whether it threw what the engine knows without a rule. */
  public boolean isRecognized() {
    return thrown().filter(thrown -> thrown.progress() != Progress.UNRECOGNIZED).isPresent();
  }

  /** Whether it failed in a way that leaves open if its work was done. */
  public boolean mayHaveWorked() {
    return isRecognized()
        ? thrown().orElseThrow().progress() == Progress.UNCERTAIN
        : wentWrong && !neverRan() && ErrorText.suggestsLostAnswer(output());
  }

  /** Whether RepairScope had nothing against its arguments when it was recorded. */
  public boolean passedItsCheck() {
    // What observe mode has against the arguments comes before the call runs.
    return !neverRan()
        && events.stream()
            .findFirst()
            .filter(event -> event.is(RecordedEvent.NORMALIZED) || event.is(RecordedEvent.OBSERVED))
            .isEmpty();
  }

  /** Whether a trace has masked or cut its arguments. */
  public boolean isObscured() {
    return OBSCURED.matcher(sent().arguments()).find();
  }

  /** Calls of one reply were all written before the model saw any of their results. */
  public boolean isInSameReplyAs(RecordedCall other) {
    return author != null
        && author.type() == NodeType.MODEL_TURN
        && other.author != null
        && author.id() == other.author.id();
  }
}
