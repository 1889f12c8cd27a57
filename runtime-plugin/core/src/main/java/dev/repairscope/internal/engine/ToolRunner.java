package dev.repairscope.internal.engine;

import dev.repairscope.Ledger;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Barrier;
import dev.repairscope.internal.permit.Refusal;
import java.time.Duration;
import java.util.Optional;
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

  /**
   * Makes one attempt and adds it to the repair. If an earlier write bars the agent's own call,
   * that becomes the repair's doubt. Any other call that may not start gets a {@link Refusal}.
   */
  CompletableFuture<Void> run(Repair repair, Call call, Author author) {
    if (author != Author.AGENT && asked.run().isAbandoned()) {
      throw new Refusal(Refusal.Reach.LADDER, "the run has ended");
    }
    Host.Execution execution = host.prepare(PlannedCall.toSend(repair, call), repair.number());
    WriteGuard guard = new WriteGuard(repair, call, author);
    Optional<Ledger.Entry> earlier = guard.open(Approvals.ofAgentsCall(repair, call, author, host));
    if (earlier.isPresent()) {
      if (author != Author.AGENT) {
        throw Barrier.repeated(call);
      }
      repair.doubts(new Doubt(repair.intent(call), earlier.get(), false));
      return CompletableFuture.completedFuture(null);
    }
    AttemptRecorder recorder = new AttemptRecorder(repair, call, guard, execution::handlingOf);
    recorder.begin();
    if (author == Author.AGENT && asked.isNormalized()) {
      recorder.announceNormalized();
    }
    Breakers breakers = asked.engine().breakers();
    String service = asked.agent().service();
    if (!call.fits() || isCrowded(call.tool()) || !breakers.admit(service, call.tool())) {
      recorder.failed(
          call.fits() ? Classifier.ofOpenBreaker(call.tool()) : Classifier.ofUnfit(call), null);
      return CompletableFuture.completedFuture(null);
    }
    try {
      execution.before();
    } catch (RuntimeException | Error veto) {
      breakers.release(service, call.tool());
      recorder.vetoed();
      throw veto;
    }
    return invoke(call.tool(), () -> recorder.running().during(execution::run))
        .handle(
            (result, error) -> {
              Attempt attempt = recorder.end(result, error);
              breakers.record(
                  service,
                  call.tool(),
                  attempt instanceof Attempt.Failed failed ? failed.failure() : null);
              execution.after(attempt);
              return null;
            });
  }

  private CompletableFuture<ToolResult> invoke(
      Tool tool, Supplier<CompletableFuture<ToolResult>> body) {
    Duration timeout = tool.policy().timeout();
    // A workflow's steps have time limits of their own, and the whole has its max-time.
    if (timeout == null || tool.kind() == Tool.Kind.WORKFLOW) {
      return Threads.await(host, Threads.guarded(body));
    }
    TimeLimits limits = new TimeLimits(host);
    return Threads.guarded(
        () ->
            tool.policy().abandon()
                ? limits.abandoning(nameOf(tool), timeout, asked.engine().contextCarrier(), body)
                : limits.interrupting(timeout, body, ToolResult::isError));
  }

  private String nameOf(Tool tool) {
    return asked.agent().service() + " " + tool.name();
  }

  private boolean isCrowded(Tool tool) {
    return tool.policy().abandon() && TimeLimits.isCrowded(nameOf(tool));
  }
}
