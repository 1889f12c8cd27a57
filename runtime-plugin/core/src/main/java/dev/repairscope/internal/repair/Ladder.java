package dev.repairscope.internal.repair;

import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.repair.Refusal.Reach;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Takes the cheapest rung that suits the latest failure, until the call succeeds or none does. */
final class Ladder {
  static final Ladder WHOLE =
      new Ladder(
          new RemedyRung(), new KeepRung(), new FallbackRung(), new ArgRung(), new FullRung());

  /** For the calls that a repair makes itself, which must not start repairs by a model. */
  static final Ladder WITHOUT_MODEL = new Ladder(new RemedyRung(), new KeepRung());

  /** For a workflow's call whose arguments no model may change. */
  static final Ladder WITHOUT_EDITS =
      new Ladder(new RemedyRung(), new KeepRung(), new FallbackRung());

  private final List<Rung> rungs;

  private Ladder(Rung... rungs) {
    this.rungs = List.of(rungs);
  }

  /** This ladder up to a tier, without a model's rewrite. */
  Ladder withoutRewrite(Tier ceiling) {
    return new Ladder(
        rungs.stream()
            .filter(rung -> ceiling.includes(rung.tier()) && !(rung instanceof FullRung))
            .toArray(Rung[]::new));
  }

  /** Always ends, because each pass uses up one of a rung's attempts. */
  CompletableFuture<Repair> climb(Repair repair) {
    Optional<Rung> next = next(repair);
    if (next.isEmpty() || !(repair.latest() instanceof Failed failed)) {
      return CompletableFuture.completedFuture(repair);
    }
    Rung rung = next.get();
    repair.countAttempt(rung);
    return Threads.guarded(() -> rung.attempt(repair, failed).thenApply(done -> repair))
        .exceptionally(
            error -> {
              if (!(Threads.unwrap(error) instanceof Refusal refusal)) {
                throw Threads.unchecked(error);
              }
              repair.refuse(rung, refusal);
              return repair;
            })
        .thenCompose(this::climb);
  }

  Optional<Rung> next(Repair repair) {
    if (!(repair.latest() instanceof Failed failed) || obstacle(repair, failed).isPresent()) {
      return Optional.empty();
    }
    return rungs.stream()
        .filter(rung -> repair.isOpen(rung) && rung.suits(repair, failed))
        .findFirst();
  }

  /** Why the call must not run again at any tier, if it must not. */
  static Optional<String> obstacle(Repair repair, Failed failed) {
    if (failed.kind() == FailureKind.FATAL) {
      return Optional.of("a fatal failure is not repaired");
    }
    if (!repair.concerns(failed.call())) {
      return Optional.of("the fallback failed too");
    }
    if (failed.call().tool().writes() && !failed.failure().didNothing()) {
      return Optional.of("the write may have taken effect, so it is not run again");
    }
    if (failed.running().hasNestedCalls()) {
      return Optional.of("running it again would repeat the calls of the agent inside it");
    }
    if (repair.site().run().isAbandoned()) {
      return Optional.of("the run has ended");
    }
    return repair
        .lastRefusal()
        .filter(refusal -> refusal.reach() == Reach.LADDER)
        .map(Refusal::reason);
  }
}
