package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Barrier;
import dev.repairscope.internal.permit.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * The driver's way to run a tool. Every attempt, a repair's too, passes the barrier, the breaker
 * and the application's hooks here.
 */
final class ToolRunner {
  private final AgentCall asked;
  private final Host host;

  ToolRunner(AgentCall asked, Host host) {
    this.asked = asked;
    this.host = host;
  }

  /** Makes one attempt and adds it to the repair. Throws a {@link Refusal} if it may not start. */
  CompletableFuture<Void> run(Repair repair, Call call, Author author) {
    if (author != Author.AGENT && asked.run().isAbandoned()) {
      throw new Refusal(Refusal.Reach.LADDER, "the run has ended");
    }
    Host.Execution execution = host.prepare(call, repair.number());
    AttemptRecorder recorder = new AttemptRecorder(repair, call, execution::handlerFor);
    recorder.begin(author, state -> Barrier.require(call, author, state));
    if (author == Author.AGENT && asked.isNormalized()) {
      recorder.announceNormalized();
    }
    Breakers breakers = asked.engine().breakers();
    if (!call.fits() || !breakers.admit(call.tool())) {
      recorder.failed(
          call.fits() ? Classifier.ofOpenBreaker(call.tool()) : Classifier.ofUnfit(call), null);
      return CompletableFuture.completedFuture(null);
    }
    try {
      execution.before();
    } catch (RuntimeException | Error veto) {
      breakers.release(call.tool());
      recorder.vetoed();
      throw veto;
    }
    return invoke(call.tool(), () -> recorder.running().during(execution::run))
        .handle(
            (result, error) -> {
              Attempt attempt = recorder.end(result, error);
              breakers.record(
                  call.tool(), attempt instanceof Attempt.Failed failed ? failed.failure() : null);
              execution.after(attempt);
              return null;
            });
  }

  private CompletableFuture<ToolResult> invoke(
      Tool tool, Supplier<CompletableFuture<ToolResult>> body) {
    Threads threads = new Threads(host, asked.engine().contextCarrier());
    Duration timeout = tool.policy().timeout();
    return timeout == null
        ? threads.await(Threads.guarded(body))
        : Threads.guarded(() -> threads.within(timeout, body));
  }
}
