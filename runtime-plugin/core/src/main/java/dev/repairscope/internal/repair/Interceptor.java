package dev.repairscope.internal.repair;

import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.Attempt.Succeeded;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Execution;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The path of one call, in every mode: normalize, check, run, classify, repair, report. */
public final class Interceptor {
  private Interceptor() {}

  /**
   * Answers a call, which the site has normalized and checked. The future never fails, and is done
   * on return if the host's thread may wait.
   */
  public static CompletableFuture<Answer> answer(CallSite site) {
    return answer(site, Ladder.WHOLE, repair -> {});
  }

  /** The same on any ladder. {@code begun} is given the repair, if the call fails. */
  static CompletableFuture<Answer> answer(CallSite site, Ladder ladder, Consumer<Repair> begun) {
    Optional<Answer> notice = Notices.insteadOfRunning(site);
    if (notice.isPresent()) {
      return CompletableFuture.completedFuture(notice.get());
    }
    return Execution.forAgent(site)
        .map(
            running ->
                running
                    .thenCompose(attempt -> settle(site, attempt, ladder, begun))
                    .exceptionally(error -> Reporter.aborted(site, null, error)))
        .orElseGet(() -> CompletableFuture.completedFuture(Notices.ranAhead(site)));
  }

  private static CompletableFuture<Answer> settle(
      CallSite site, Attempt first, Ladder ladder, Consumer<Repair> begun) {
    if (first instanceof Succeeded healthy) {
      return CompletableFuture.completedFuture(
          Notices.count(site, healthy, Reporter.healthy(site, healthy)));
    }
    Repair repair = new Repair(site, first);
    begun.accept(repair);
    return ladder
        .climb(repair)
        .whenComplete((climbed, error) -> repair.allowance().close())
        .thenApply(climbed -> Notices.count(repair, Reporter.repaired(repair)))
        .exceptionally(error -> Reporter.aborted(site, repair, error));
  }
}
