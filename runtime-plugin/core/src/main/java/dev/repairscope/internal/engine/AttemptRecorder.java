package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.Tokens;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.tree.Lazy;
import dev.repairscope.internal.tree.TreeNode;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Classifies one attempt, and enters it in the tree, the log of writes and its repair. */
final class AttemptRecorder {
  private final Repair repair;
  private final AgentCall asked;
  private final Call call;
  private final Function<Failure, Optional<Supplier<String>>> handlers;
  private @Nullable RunningCall running;

  AttemptRecorder(
      Repair repair, Call call, Function<Failure, Optional<Supplier<String>>> handlers) {
    this.repair = repair;
    this.asked = repair.agentCall();
    this.call = call;
    this.handlers = handlers;
  }

  /** Records the start, unless the barrier throws. A retry keeps its idempotency key. */
  void begin(Author author, Consumer<WriteState> barrier) {
    Run run = asked.run();
    if (call.isWrite() && author == Author.AGENT) {
      run.writeLog().beginForAgent(call, asked.turn(), barrier);
    } else if (call.isWrite()) {
      boolean ahead = asked.agent().hasTurns() && !call.key().equals(asked.call().key());
      run.writeLog().beginForRepair(call, ahead ? asked.turn() : null, barrier);
    }
    Attempt previous = repair.hasRun() ? repair.latest() : null;
    String arguments = call.reading().text();
    // A remedy's arguments come from the policy and may hold a credential that no model has seen.
    boolean fromPolicy =
        repair.cause().isRemedy() && !call.tool().name().equals(asked.call().tool().name());
    TreeNode node =
        run.tree()
            .beginCall(
                repair.concerns(asked.call()) ? asked.id() : null,
                call.tool().name(),
                fromPolicy ? repair.masker().mask(arguments) : arguments,
                repair.cause(),
                previous == null ? null : previous.node());
    running =
        previous != null && previous.call().key().equals(call.key())
            ? previous.running().retriedAs(node)
            : new RunningCall(run, node, node);
    asked.agent().began(running);
  }

  RunningCall running() {
    return Objects.requireNonNull(running);
  }

  Subject subject() {
    return asked.subject(running().node(), call);
  }

  void announceNormalized() {
    String reason =
        call.reading() instanceof Reading.Normalized normalized
            ? repair.masker().error(String.join("; ", normalized.changes()))
            : "the tool's name was written in another style";
    asked.run().emit(new RepairEvent.Normalized(subject(), asked.sent(), reason));
  }

  /** Records what the tool returned or threw. */
  Attempt end(@Nullable ToolResult result, @Nullable Throwable error) {
    if (result == null) {
      return failed(
          Classifier.ofError(call.tool(), Threads.unwrap(Objects.requireNonNull(error))), null);
    }
    Failure failure = Classifier.ofResult(call.tool(), result);
    if (failure != null) {
      return failed(failure, result);
    }
    record(Status.SUCCEEDED, WriteState.FINISHED, result.text());
    Attempt attempt = new Attempt.Succeeded(call, running(), result);
    repair.add(attempt);
    return attempt;
  }

  Attempt failed(Failure failure, @Nullable ToolResult result) {
    Masker masker = repair.masker();
    String masked = masker.error(failure.text());
    Optional<Supplier<String>> handler = handlers.apply(failure);
    Supplier<String> shown =
        handler.isEmpty()
            ? () -> masked
            : new Lazy<>(
                () -> {
                  String text = masker.error(handler.get().get());
                  asked.run().tree().setOutput(running().node(), text);
                  return text;
                });
    Attempt.Failed attempt =
        new Attempt.Failed(
            call, running(), failure, result, failure.retryAfter(asked.engine().clock()), shown);
    WriteState ending =
        failure.didNothing()
            ? WriteState.NOT_RUN
            : failure.isInDoubt() ? WriteState.UNKNOWN : WriteState.FAILED;
    // A later repair's model reads the tree, so it gets no text that the handler has not passed.
    record(
        attempt.hasUnknownOutcome() ? Status.UNKNOWN : Status.FAILED,
        ending,
        handler.isEmpty() ? masked : "The call failed.");
    asked.run().emit(new RepairEvent.Failed(subject(), failure.kind(), failure.cause(), masked));
    repair.add(attempt);
    // The agent knows the work by its own call, so that is the one it would repeat.
    if (attempt.hasUnknownOutcome()
        && !repair.concerns(call)
        && repair.lastCallOfTool().isWrite()) {
      asked.run().writeLog().doubt(repair.lastCallOfTool());
    }
    return attempt;
  }

  /** Records that a hook of the application kept the tool from running. */
  void vetoed() {
    record(Status.FAILED, WriteState.NOT_RUN, "The application stopped the call.");
  }

  private void record(Status status, WriteState ending, String text) {
    asked.run().tree().end(running().node(), status, text, Tokens.NONE);
    if (call.isWrite()) {
      asked.run().writeLog().end(call, ending);
    }
  }
}
