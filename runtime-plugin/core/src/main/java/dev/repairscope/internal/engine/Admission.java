package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.permit.Author;
import java.util.List;

/** Decides whether the agent's own call runs, or is answered with a notice. */
final class Admission {
  private Admission() {}

  /** A refusal of any of these moves becomes the notice. */
  static Plan plan(Repair repair) {
    Call call = repair.original();
    Plan plan = new Plan();
    if (call.isWrite() && call.tool().policy().effectDeclared()) {
      plan.decide(() -> repair.requireNotRepeated(call, Author.AGENT))
          .then(new Move.Approve(List.of(call), ""));
    }
    return plan.decide(() -> Loops.requireNone(repair.agentCall()))
        .then(new Move.Execute(call, Author.AGENT));
  }
}
