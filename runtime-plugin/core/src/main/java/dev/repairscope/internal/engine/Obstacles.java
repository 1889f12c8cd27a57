package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.Identity;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Barrier;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.permit.Tiers;
import java.util.Optional;

/**
 * What keeps a repair from running a call, given how its attempts and the run's writes have ended.
 */
final class Obstacles {
  private Obstacles() {}

  /** Another attempt at the same effect has the right of whoever asked for it first. */
  static Author rightTo(Repair repair, Call call, Author author) {
    Call original = repair.original();
    return author == repair.by()
            || (original.fits()
                && Identity.of(repair.intent(call).principal())
                    .equals(Identity.of(repair.intent(original).principal())))
        ? repair.by()
        : author;
  }

  /** Refuses a repair's write that this run or an earlier turn may have made. */
  static void requireNotRepeated(Repair repair, Call call, Author author) {
    Author right = call.isWrite() ? rightTo(repair, call, author) : Author.AGENT;
    if (right == Author.AGENT) {
      return;
    }
    Barrier.require(call, right, repair.run().writes().stateOf(repair.intent(call).principal()));
    if (hasFinished(repair, call)) {
      Barrier.require(call, right, WriteState.FINISHED);
    }
    if (right == Author.REPAIR
        && repair.concerns(call)
        && repair.original().fits()
        && hasFinished(repair, repair.original())) {
      // An edit that is sent twice fails because it is done, and a mended one would hit the next
      // line like it.
      throw new Refusal(
          Refusal.Reach.LADDER,
          "the same call has succeeded before, so a changed one would add to it");
    }
  }

  private static boolean hasFinished(Repair repair, Call call) {
    Call principal = repair.intent(call).principal();
    return repair.run().writes().stateOf(principal) == WriteState.FINISHED
        || repair.agent().conversation().sameEffect(principal).stream()
            .anyMatch(past -> past.status() == Status.SUCCEEDED);
  }

  /** Why the failed call must not run again at any tier, if it must not. */
  static Optional<String> toRunningAgain(Repair repair) {
    if (!(repair.latest() instanceof Attempt.Failed failed)) {
      return Optional.empty();
    }
    if (failed.kind() == FailureKind.FATAL) {
      return Optional.of("a fatal failure is not repaired");
    }
    if (!repair.concerns(failed.call())) {
      return Optional.of("the fallback failed too");
    }
    if (!Tiers.mayRunAgain(repair.policy(), failed.ending() == WriteState.NOT_RUN)) {
      return Optional.of("the write may have taken effect, so it is not run again");
    }
    if (failed.running().hasNestedCalls()) {
      return Optional.of("running it again would repeat the calls of the agent inside it");
    }
    if (repair.run().isAbandoned()) {
      return Optional.of("the run has ended");
    }
    return repair
        .lastRefusal()
        .filter(refusal -> refusal.reach() == Refusal.Reach.LADDER)
        .map(Refusal::reason);
  }

  /** Refuses a model's repair that could not be held to the rules. */
  static void requireEditable(Repair repair) {
    if (repair.isInDoubt()) {
      throw new Refusal(
          Refusal.Reach.LADDER,
          "an attempt may have taken effect, and a changed call would add to it");
    }
    repair.permit().requireEditable();
  }
}
