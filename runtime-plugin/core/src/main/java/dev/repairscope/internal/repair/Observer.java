package dev.repairscope.internal.repair;

import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Classifier;
import dev.repairscope.internal.call.Failure;
import dev.repairscope.internal.call.Results;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.run.LoopDetector.Repeats;
import dev.repairscope.internal.run.RunningCall;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code mode: observe}: runs a call just as it was sent, and records what would have been done.
 */
public final class Observer {
  private final CallSite site;
  private final Call call;
  private final RunningCall running;

  /** Records the call, and whatever would have kept it from running as it was sent. */
  public Observer(CallSite site) {
    this.site = site;
    this.call = site.call();
    this.running = site.begin(call, site.turn(), null);
    Repeats repeats = site.agent().loops().repeatsOf(call.key());
    if (!call.fits()) {
      wouldRepair(Classifier.ofUnfit(call));
    } else if (call.tool().policy().effectDeclared()
        && site.run().writes().hasUnknownOutcome(call.key())) {
      observe(Tier.NONE, "would not run: an identical write has an unknown outcome");
    } else if (repeats != null && repeats.count() >= call.tool().policy().repeatLimit()) {
      observe(Tier.NONE, "would not run: the call is past its repeat-limit");
    } else if (!call.inPlaceOf(site.request()).equals(site.request())) {
      observe(Tier.NONE, "would be normalized");
    }
    if (call.isWrite()) {
      site.run().writes().beginForAgent(call.key(), call.asToolCall(), site.turn());
    }
  }

  /** Runs the tool, and passes on its very result or exception. */
  public CompletableFuture<ToolExecutionResult> watch(
      Supplier<CompletableFuture<ToolExecutionResult>> tool) {
    return Threads.guarded(() -> running.during(tool)).whenComplete(this::record);
  }

  private void record(@Nullable ToolExecutionResult returned, @Nullable Throwable error) {
    String text = "";
    Failure failure = null;
    if (returned != null) {
      ToolExecutionResult result = Results.settled(returned);
      text = Results.text(result.resultContents());
      failure = Classifier.ofResult(call.tool(), text, result.isError());
    } else if (error != null) {
      failure = Classifier.ofError(call.tool(), Threads.unwrap(error));
    }
    if (failure != null) {
      text = site.engine().masker().error(failure.text());
      site.run()
          .emit(
              new RepairEvent.Failed(
                  site.subject(running.step(), call), failure.kind(), failure.cause(), text));
      if (call.fits()) {
        wouldRepair(failure);
      }
    }
    site.end(call, running, failure, text);
    site.agent()
        .loops()
        .record(call.key(), text, failure == null, failure == null && !call.tool().reads(), 1);
  }

  private void wouldRepair(Failure failure) {
    String text = site.engine().masker().error(failure.text());
    Failed failed = new Failed(call, running, failure, null, () -> text);
    Repair repair = new Repair(site, failed);
    Tier tier = Ladder.WHOLE.next(repair).map(Rung::tier).orElse(Tier.NONE);
    String verdict =
        tier == Tier.NONE
            ? "would go to the agent, as "
                + Ladder.obstacle(repair, failed).orElse("no repair is permitted")
            : "would start at " + tier;
    observe(tier, verdict + ": " + text);
  }

  private void observe(Tier tier, String reason) {
    site.run().emit(new RepairEvent.Observed(site.subject(running.step(), call), tier, reason));
  }
}
