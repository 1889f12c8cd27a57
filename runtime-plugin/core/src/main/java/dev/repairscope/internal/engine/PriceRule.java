package dev.repairscope.internal.engine;

import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.Tokens;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Tariff;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Leaves a failure to the agent where that is expected to cost less than asking a model.
 *
 * <p>A repair is paid for whether it works or not, and its prompt is fresh input. If it works, it
 * spares the agent a turn for the corrected call, and another if a step must come first. Each turn
 * is taken to cost what the agent's latest finished one did, which gives the length of the history
 * and the share of it that the provider caches.
 */
final class PriceRule {
  /** A capable model mended 35 of 60 logged failures from our prompts. Weaker ones mend fewer. */
  private static final double CHANCE_OF_SUCCESS = 0.5;

  private PriceRule() {}

  /**
   * Refuses every repair by a model if this one does not pay, since a higher tier costs no less.
   */
  static void require(Repair repair, Attempt.Failed failed, Prompt prompt) {
    Optional<String> objection = objection(repair, failed, () -> prompt);
    if (objection.isPresent()) {
      throw new Refusal(Refusal.Reach.LADDER, objection.get());
    }
  }

  /** Says why the prompt is not worth sending, if it is not. */
  static Optional<String> objection(Repair repair, Attempt.Failed failed, Supplier<Prompt> prompt) {
    PolicyRules policy = repair.agentCall().engine().policy();
    // Workflows and hand-written loops have no turns, and some providers give no counts.
    Tokens turn = repair.agent().latestTurnTokens();
    // A failure that ends the run, or undoes its writes, costs more than any turn.
    boolean losesWork =
        failed.abort() != null
            || repair.agent().failuresRollBack()
            || (policy.failWhenExhausted() && repair.granted() != Tier.NONE);
    if (policy.tariff().isEmpty() || turn.input() == 0 || losesWork) {
      return Optional.empty();
    }
    Tariff tariff = policy.tariff().get();
    int turns = failed.kind() == FailureKind.ARGUMENTS ? 1 : 2;
    double saving = CHANCE_OF_SUCCESS * turns * tariff.agent().of(turn);
    double cost = tariff.repair().of(new Tokens(prompt.get().estimateTokens(), turn.output()));
    return cost <= saving
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "asking a model would cost about %s and is expected to save %s, since the agent's history has %d tokens and %d%% of them are cached",
                Tariff.money(cost),
                Tariff.money(saving),
                turn.input(),
                100 * turn.cached() / turn.input()));
  }
}
