package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.tree.Lazy;
import dev.repairscope.internal.tree.ReplayFacts;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Classifies one attempt, and enters it in the tree, the log of writes and its repair. */
final class AttemptRecorder {
  /** The whole result of such a tool may be a credential, in a form that no pattern knows. */
  private static final Pattern LOGS_IN =
      Pattern.compile(
          "(?i)log_?[io]n|sign_?in|auth(?!or(?!i))|token|session|credential|secret|password|api_?key");

  private final Repair repair;
  private final AgentCall asked;
  private final Call call;
  private final Function<Failure, Host.Handling> handlers;
  private final WriteGuard guard;
  private @Nullable RunningCall running;

  AttemptRecorder(
      Repair repair, Call call, WriteGuard guard, Function<Failure, Host.Handling> handlers) {
    this.guard = guard;
    this.repair = repair;
    this.asked = repair.agentCall();
    this.call = call;
    this.handlers = handlers;
  }

  void begin() {
    begin(call.asToolCall());
  }

  /** {@code runs} is the call as the tool gets it. */
  void begin(ToolCall runs) {
    Run run = asked.run();
    run.tree().facts().called(call.tool());
    Attempt previous = repair.hasRun() ? repair.latest() : null;
    String arguments = runs.arguments();
    TreeNode node =
        run.tree()
            .beginCall(
                repair.concerns(asked.call()) ? asked.id() : null,
                runs.tool(),
                isFromPolicy() ? repair.masker().mask(arguments) : arguments,
                repair.cause(),
                previous == null ? null : previous.node());
    running = new RunningCall(run, node, guard.idempotencyKey());
    run.written().begin(call);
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
    Optional<Failure> refusal =
        repair
            .terms()
            .filter(terms -> terms.saysNo().test(result.text()))
            .map(terms -> Classifier.ofRefusal(result.text()));
    if (refusal.isPresent() && !repair.terms().orElseThrow().readsRefusal().getAsBoolean()) {
      return failed(refusal.get(), result);
    }
    String shown = result.text();
    if (isFromPolicy()) {
      shown =
          LOGS_IN.matcher(call.tool().name()).find()
              ? "***"
              : repair.masker().mask(withoutEchoes(shown));
    }
    record(
        Status.SUCCEEDED, refusal.map(guard::endingAfter).orElse(WriteState.FINISHED), shown, null);
    Attempt attempt = new Attempt.Succeeded(call, running(), result, shown, refusal.isPresent());
    repair.add(attempt);
    return attempt;
  }

  Attempt failed(Failure failure, @Nullable ToolResult result) {
    String masked = repair.masker().error(withoutEchoes(failure.text()));
    Host.Handling handling = handlers.apply(failure);
    // A later repair's model reads the tree, so it gets no text that the handler has not passed.
    String recorded = handling instanceof Host.Handling.Shown ? masked : "The call failed.";
    Attempt.Failed attempt =
        new Attempt.Failed(
            call,
            running(),
            failure,
            result,
            guard.endingAfter(failure),
            false,
            failure.retryAfter(asked.engine().clock()),
            handling instanceof Host.Handling.Handled handler
                ? new Lazy<>(() -> handled(handler))
                : () -> recorded,
            handling instanceof Host.Handling.Aborts aborts ? aborts.error() : null);
    noteSymptom(failure, result);
    record(
        attempt.hasUnknownOutcome() ? Status.UNKNOWN : Status.FAILED,
        attempt.ending(),
        recorded,
        failure.error());

    asked.run().emit(new RepairEvent.Failed(subject(), failure.kind(), failure.cause(), masked));
    repair.add(attempt);
    return attempt;
  }

  /** Records that a hook of the application kept the tool from running. */
  void vetoed() {
    record(Status.FAILED, WriteState.NOT_RUN, "The application stopped the call.", null);
  }

  private void noteSymptom(Failure failure, @Nullable ToolResult result) {
    ReplayFacts.Shown shown =
        failure.error() == null ? ReplayFacts.Shown.NOT_RUN : ReplayFacts.Shown.THROWN;
    if (result != null) {
      shown = result.isError() ? ReplayFacts.Shown.FLAGGED : ReplayFacts.Shown.RETURNED;
    }
    TreeRecorder tree = asked.run().tree();
    tree.setSymptom(running().node(), new ReplayFacts.Symptom(shown, call.tool(), failure.error()));
    tree.facts().failedAmong(asked.toolbox());
  }

  /** No model has seen a password that stands in the policy, so a tool must not tell it one. */
  private String withoutEchoes(String text) {
    return isFromPolicy()
        ? asked.run().tree().redaction().withoutSecretsOf(call.reading().text(), text)
        : text;
  }

  private String handled(Host.Handling.Handled handler) {
    String text = repair.masker().error(withoutEchoes(handler.text().get()));
    asked.run().tree().setOutput(running().node(), text);
    return text;
  }

  private void record(Status status, WriteState ending, String text, @Nullable Throwable error) {
    guard.end(ending, text, running(), error);
    if (ending == WriteState.NOT_RUN) {
      asked.run().written().ruleOut(call);
    }
    asked.run().tree().end(running().node(), status, text, TokenSums.NONE);
  }

  /** A remedy's arguments and result may hold a credential that no model has seen. */
  private boolean isFromPolicy() {
    return repair.cause().isRemedy() && !call.tool().name().equals(asked.call().tool().name());
  }
}
