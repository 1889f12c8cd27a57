package dev.repairscope.internal.call;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Attempt.Succeeded;
import dev.repairscope.internal.call.Failure.Progress;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.run.RunningCall;
import dev.repairscope.internal.tree.Lazy;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The only place where a tool runs. Every attempt, a repair's too, passes the breaker and the
 * user's hooks here, and enters the tree and the ledger of writes.
 */
public final class Execution {
  private final CallSite site;
  private final Call call;
  private final Tool tool;
  private final RunningCall running;
  private final ToolExecutionRequest request;
  private final Consumer<Attempt> ended;

  private Execution(
      CallSite site,
      Call call,
      RunningCall running,
      ToolExecutionRequest request,
      Consumer<Attempt> ended) {
    this.site = site;
    this.call = call;
    this.tool = call.tool();
    this.running = running;
    this.request = request;
    this.ended = ended;
  }

  /** Runs the agent's call. Empty if a repair of another call in this turn has run it already. */
  public static Optional<CompletableFuture<Attempt>> forAgent(CallSite site) {
    Call call = site.call();
    if (call.isWrite()
        && !site.run().writes().beginForAgent(call.key(), call.asToolCall(), site.turn())) {
      return Optional.empty();
    }
    RunningCall running = site.begin(call, site.turn(), null);
    ToolExecutionRequest sent = site.request();
    ToolExecutionRequest request = call.inPlaceOf(sent);
    if (call.fits() && !request.equals(sent)) {
      String reason =
          call.reading() instanceof Reading.Normalized normalized
              ? site.engine().masker().error(String.join("; ", normalized.changes()))
              : "the tool's name was written in another style";
      ToolCall asSent =
          new ToolCall(
              String.valueOf(sent.name()), Objects.requireNonNullElse(sent.arguments(), ""));
      site.run()
          .emit(new RepairEvent.Normalized(site.subject(running.step(), call), asSent, reason));
    }
    return Optional.of(new Execution(site, call, running, request, attempt -> {}).start());
  }

  /**
   * Runs a repair's call. Empty if it is a write that may have run already: the barrier.
   *
   * @param as gives the request its id
   * @param mayRepeat true only for a call that a person wrote
   * @param ended hears of the attempt before the user's hook does, which may end the run
   */
  public static Optional<CompletableFuture<Attempt>> forRepair(
      CallSite site,
      Call call,
      ToolExecutionRequest as,
      boolean mayRepeat,
      Supplier<RunningCall> begin,
      Consumer<Attempt> ended) {
    boolean ahead = site.agent().hasTurns() && !call.key().equals(site.call().key());
    if (call.isWrite()
        && !site.run()
            .writes()
            .beginForRepair(call.key(), call.asToolCall(), mayRepeat, ahead ? site.turn() : null)) {
      return Optional.empty();
    }
    return Optional.of(new Execution(site, call, begin.get(), call.inPlaceOf(as), ended).start());
  }

  private CompletableFuture<Attempt> start() {
    if (!call.fits()) {
      return CompletableFuture.completedFuture(failed(Classifier.ofUnfit(call), null));
    }
    Breakers breakers = site.engine().breakers();
    if (!breakers.admit(tool)) {
      String text =
          tool.name()
              + " keeps failing and is not being called for now (its circuit breaker is open).";
      Failure failure = new Failure(FailureKind.TRANSIENT, Progress.TURNED_AWAY, text, null, null);
      return CompletableFuture.completedFuture(failed(failure, null));
    }
    try {
      site.host().beforeExecution(request);
    } catch (RuntimeException | Error veto) {
      breakers.release(tool);
      String text = "The application stopped the call.";
      site.end(
          call,
          running,
          new Failure(FailureKind.FATAL, Progress.BODY_NEVER_RAN, text, null, null),
          text);
      return CompletableFuture.failedFuture(veto);
    }
    Duration timeout = tool.policy().timeout();
    Threads threads = site.threads();
    CompletableFuture<ToolExecutionResult> result =
        timeout == null
            ? threads.await(Threads.guarded(() -> site.host().inInvocation(this::invoke)))
            : Threads.guarded(() -> threads.within(timeout, this::invoke));
    return result.handle(this::finish);
  }

  private CompletableFuture<ToolExecutionResult> invoke() {
    InvocationContext context = site.host().context();
    return running.during(
        () ->
            site.host().executor() != null && tool.runsAsync()
                ? tool.executor().executeAsync(request, context)
                : CompletableFuture.completedFuture(
                    tool.executor().executeWithContext(request, context)));
  }

  private Attempt finish(@Nullable ToolExecutionResult returned, @Nullable Throwable error) {
    Attempt attempt =
        returned != null
            ? judge(Results.settled(returned))
            : failed(
                Classifier.ofError(
                    tool,
                    error == null
                        ? new IllegalStateException("The tool gave no result")
                        : Threads.unwrap(error)),
                null);
    if (attempt instanceof Failed failed) {
      site.engine().breakers().record(tool, failed.failure());
      site.host().afterExecution(request, forHook(failed));
    } else if (attempt instanceof Succeeded succeeded) {
      site.engine().breakers().record(tool, null);
      site.host().afterExecution(request, succeeded.result());
    }
    return attempt;
  }

  private Attempt judge(ToolExecutionResult result) {
    String text = Results.text(result.resultContents());
    Failure failure = Classifier.ofResult(tool, text, result.isError());
    if (failure != null) {
      return failed(failure, result);
    }
    site.end(call, running, null, text);
    Succeeded attempt = new Succeeded(call, running, result, text);
    ended.accept(attempt);
    return attempt;
  }

  private Failed failed(Failure failure, @Nullable ToolExecutionResult result) {
    Masker masker = site.engine().masker();
    String masked = masker.error(failure.text());
    Throwable error = failure.error();
    // An unknown name is for the user's strategy, not for an error handler.
    Optional<Supplier<String>> handler =
        error == null || !site.toolbox().names().contains(tool.name())
            ? Optional.empty()
            : site.host().handlerFor(request, error);
    Supplier<String> shown =
        handler.isEmpty()
            ? () -> masked
            : new Lazy<>(
                () -> {
                  String text = masker.error(handler.get().get());
                  site.run().tree().setOutput(running.step(), text);
                  return text;
                });
    // A later repair's model reads the tree, so it gets no text that the handler has not passed.
    site.end(call, running, failure, handler.isEmpty() ? masked : "The call failed.");
    site.run()
        .emit(
            new RepairEvent.Failed(
                site.subject(running.step(), call), failure.kind(), failure.cause(), masked));
    Failed attempt = new Failed(call, running, failure, result, shown);
    ended.accept(attempt);
    return attempt;
  }

  /** The handler is asked only if the hook reads the text, and cannot end the run from there. */
  private ToolExecutionResult forHook(Failed failed) {
    return ToolExecutionResult.builder()
        .isError(true)
        .resultTextSupplier(
            () -> {
              try {
                return failed.text();
              } catch (RuntimeException handlerAborts) {
                return site.engine().masker().error(failed.failure().text());
              }
            })
        .build();
  }
}
