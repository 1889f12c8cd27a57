package dev.repairscope.benchmarks.simulated;

import java.util.List;
import java.util.Optional;

/**
 * Turns what the model means to do into what it does, alike when it plays and when it repairs.
 *
 * <p>Each roll is about the intended call, how often it has been done, and how many refusals came
 * just before. So arms that reach the same point in a game make the same mistake there, and a
 * repair gets the roll that the agent's own second try would have got.
 */
record Fallibility(Profile profile, Dice dice, Belief belief, String wantedType) {
  /** The refused call once more, if the model now repeats itself. */
  Optional<Call> repeat(Optional<Call> refused, int refusalsInARow) {
    return refused.filter(
        call ->
            dice.about("repeat", call, belief.place(), refusalsInARow).roll()
                < profile.repeatChance());
  }

  /** The wrong call in place of the plan's first, if the model now errs. */
  Optional<Call> slip(List<Call> plan, int refusalsInARow) {
    Call intended = plan.get(0);
    Dice moment = dice.about(intended, belief.timesDone(intended), refusalsInARow);
    for (Mistake mistake : Mistake.values()) {
      if (moment.about(mistake).roll() < profile.chanceOf(mistake)) {
        Optional<Call> wrong = mistake.insteadOf(plan, belief, wantedType);
        if (wrong.isPresent()) {
          return wrong;
        }
      }
    }
    return Optional.empty();
  }
}
