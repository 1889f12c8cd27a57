package dev.repairscope.internal.engine;

import dev.repairscope.Ledger;
import dev.repairscope.internal.permit.Author;

/** Decides whether the agent's own call runs, or is answered with a notice. */
final class Admission {
  private Admission() {}

  /** A refusal of any of these moves becomes the notice. */
  static Plan plan(Repair repair) {
    Plan plan = new Plan();
    return plan.decide(() -> Loops.requireNone(repair))
        .then(new Move.Execute(repair.original(), repair.by()))
        .decide(
            () -> {
              if (!repair.hasRun() && isOpen(repair)) {
                settleEarlierWrite(repair, plan);
              }
            });
  }

  /**
   * The call resends a write with an unknown outcome. It runs if that turns out not to have
   * happened.
   */
  private static void settleEarlierWrite(Repair repair, Plan plan) {
    Verification.plan(
        repair,
        plan,
        () -> {
          if (isOpen(repair)) {
            plan.then(new Move.AskPeople());
          } else if (repair.doubt().orElseThrow().entry().state() == Ledger.State.DONE) {
            plan.then(new Move.Adopt());
          }
          plan.decide(
              () -> {
                if (repair.doubt().orElseThrow().entry().state() == Ledger.State.NOT_DONE) {
                  plan.then(new Move.Execute(repair.original(), Author.AGENT));
                }
              });
        });
  }

  private static boolean isOpen(Repair repair) {
    return repair.doubt().filter(Doubt::isOpen).isPresent();
  }
}
