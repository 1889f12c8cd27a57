package dev.repairscope.internal.engine;

import dev.repairscope.Tier;
import dev.repairscope.internal.permit.Refusal;
import java.util.List;
import java.util.Optional;

/**
 * Decides every move for one call of the agent. After a failure it takes the cheapest rung that
 * suits, until the call succeeds or no rung is left. It always ends, because each pass uses up one
 * of a rung's attempts.
 */
final class Ladder {
  private static final Rung VERIFY = new VerifyRung();

  static final List<Rung> WHOLE =
      List.of(
          VERIFY,
          new RemedyRung(),
          new KeepRung(),
          new FallbackRung(),
          new ArgRung(),
          new FullRung());

  /** For the calls that a repair makes itself, which must not start repairs by a model. */
  static final List<Rung> WITHOUT_MODEL = WHOLE.subList(0, 3);

  /** For the read of a verification, which must cause no other call. */
  private static final List<Rung> ONLY_RETRIES = WHOLE.subList(2, 3);

  /** For a workflow's call whose arguments no model may change. */
  static final List<Rung> WITHOUT_EDITS = WHOLE.subList(0, 4);

  private final Repair root;
  private final List<Rung> rungs;

  Ladder(Repair root, List<Rung> rungs) {
    this.root = root;
    this.rungs = rungs;
    root.follow(Admission.plan(root));
  }

  /** The next move, which belongs to the root's {@link Repair#current} repair. */
  Move next() {
    while (true) {
      Repair repair = root.current();
      Optional<Move> planned = repair.plan().next();
      if (planned.isPresent()) {
        return planned.get();
      }

      Optional<Rung> rung =
          choose(
              repair,
              repair.equals(root) ? rungs : repair.isCheck() ? ONLY_RETRIES : WITHOUT_MODEL);
      if (rung.isPresent()) {
        repair.take(rung.get());
      } else if (repair.equals(root)) {
        return new Move.Report();
      } else {
        repair.close();
      }
    }
  }

  /** The tier at which the whole ladder would take up the repair's latest failure. */
  static Tier startsAt(Repair repair) {
    return choose(repair, WHOLE).map(Rung::tier).orElse(Tier.NONE);
  }

  /** Says why the rung that {@link #startsAt} names would ask no model at the policy's prices. */
  static Optional<String> priceObjection(Repair repair) {
    try {
      return choose(repair, WHOLE)
          .flatMap(rung -> rung.priceObjection(repair, (Attempt.Failed) repair.latest()));
    } catch (Refusal noPrompt) {
      return Optional.of(noPrompt.reason());
    }
  }

  private static Optional<Rung> choose(Repair repair, List<Rung> rungs) {
    if (!repair.hasRun() || !(repair.latest() instanceof Attempt.Failed failed)) {
      return Optional.empty();
    }
    // Verifying does not run the call again, so no obstacle to that applies.
    boolean mayRunAgain = Obstacles.toRunningAgain(repair).isEmpty();
    return rungs.stream()
        .filter(rung -> mayRunAgain || rung.equals(VERIFY))
        .filter(rung -> repair.isOpen(rung) && rung.suits(repair, failed))
        .findFirst();
  }
}
