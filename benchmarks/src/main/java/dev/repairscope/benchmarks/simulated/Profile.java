package dev.repairscope.benchmarks.simulated;

import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.ALREADY_SO;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.HANDS_FULL;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.NOT_APPLICABLE;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.NOT_AT_LOCATION;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.NOT_HOLDING;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.RECEPTACLE_CLOSED;
import static dev.repairscope.benchmarks.alfworld.FailedPrecondition.WRONG_NAME;

import dev.repairscope.benchmarks.alfworld.FailedPrecondition;
import java.util.Map;

/**
 * How often a model errs, counted in published ReAct logs of ALFWorld (github.com/aFlyBird0/haok).
 * Steps with syntax errors are left out, as typed tools cannot make them.
 *
 * @param steps the steps in the logs
 * @param refusals refused steps by cause, not counting immediate repeats
 * @param repeatChance the share of steps after a refusal that were the same action again
 */
public record Profile(
    String name, int steps, Map<FailedPrecondition, Integer> refusals, double repeatChance) {
  /** gpt-3.5-turbo-0125, 215 episodes. */
  public static final Profile GPT_35 =
      new Profile(
          "gpt-3.5",
          2715,
          Map.of(
              WRONG_NAME, 87,
              NOT_AT_LOCATION, 68,
              RECEPTACLE_CLOSED, 16,
              HANDS_FULL, 45,
              NOT_HOLDING, 21,
              ALREADY_SO, 48,
              NOT_APPLICABLE, 16),
          77.0 / 324);

  /** deepseek-chat, 65 episodes. */
  public static final Profile DEEPSEEK =
      new Profile(
          "deepseek",
          610,
          Map.of(NOT_AT_LOCATION, 3, RECEPTACLE_CLOSED, 6, ALREADY_SO, 6),
          42.0 / 57);

  /** Makes no mistakes. */
  public static final Profile FLAWLESS = new Profile("flawless", 1, Map.of(), 0);

  double chanceOf(Mistake mistake) {
    return refusals.getOrDefault(mistake.cause, 0) / (steps * mistake.opportunity);
  }
}
