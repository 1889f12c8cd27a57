package dev.repairscope.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.internal.policy.Prices;
import dev.repairscope.internal.policy.Tariff;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArmSummaryTest {
  private static final Prices PRICES = new Prices(10, 1, 40);
  private static final Tariff TARIFF = new Tariff(PRICES, PRICES);
  private final ArmRuns baseline = runs(game -> 1000 * game, 0, game -> 1);

  @Test
  void pairingCancelsTheDifferencesBetweenGames() {
    ArmRuns floor = runs(game -> 600 * game, 0, game -> 1);
    ArmSummary summary =
        ArmSummary.of(
            runs(game -> 900 * game, 0, game -> 1),
            Optional.of(baseline),
            Optional.of(floor),
            TARIFF);

    assertThat(summary.change()).isCloseTo(-0.1, within(1e-9));
    assertThat(summary.changeInterval().low()).isCloseTo(-0.1, within(1e-9));
    assertThat(summary.changeInterval().high()).isCloseTo(-0.1, within(1e-9));
    assertThat(summary.wayToFloor()).isCloseTo(0.25, within(1e-9));
  }

  @Test
  void repairsAndLostGamesAreChargedToTheSolvedOnes() {
    ArmSummary summary =
        ArmSummary.of(
            runs(game -> 100, 50, game -> game % 2),
            Optional.of(baseline),
            Optional.empty(),
            TARIFF);

    assertThat(summary.inputTokens()).isEqualTo(40 * 150);
    assertThat(summary.repairTokens()).isEqualTo(40 * 50);
    assertThat(summary.tokensPerSolved()).isEqualTo(300);
    assertThat(summary.change())
        .isStrictlyBetween(summary.changeInterval().low(), summary.changeInterval().high());
  }

  @Test
  void anArmThatSolvesNothingHasNoCostPerGame() {
    ArmSummary summary =
        ArmSummary.of(
            runs(game -> 100, 0, game -> 0), Optional.of(baseline), Optional.empty(), TARIFF);

    assertThat(summary.tokensPerSolved()).isNull();
    assertThat(summary.change()).isNull();
    assertThat(summary.changeInterval()).isNull();
  }

  @Test
  void anArmCanSaveTokensAndCostMoreUntilTheBreakEven() {
    Optional<ArmRuns> stock = Optional.of(run(new Spend(100, 0, 1000, 0, 0, 0), Spend.NONE));
    ArmRuns repairing = run(new Spend(100, 0, 600, 0, 0, 0), new Spend(100, 0, 0, 0, 0, 0));

    ArmSummary summary = ArmSummary.of(repairing, stock, Optional.empty(), TARIFF);

    assertThat(summary.change()).isNegative();
    assertThat(summary.money().change()).isCloseTo(0.3, within(1e-9));
    assertThat(summary.money().breakEven()).isCloseTo(0.25, within(1e-9));
    Tariff cheapRepairs = new Tariff(PRICES, new Prices(1, 1, 4));
    assertThat(Money.of(repairing, stock, cheapRepairs).change()).isCloseTo(-0.15, within(1e-9));
  }

  private static ArmRuns run(Spend agent, Spend repair) {
    Play won = new Play(1, 1, 0, 0, Map.of());
    return new ArmRuns(
        new Arm("arm", Arm.Role.CONTENDER, trial -> {}),
        List.of(new RunResult(won, List.of(agent), List.of(repair), Map.of(), List.of())));
  }

  private static ArmRuns runs(IntUnaryOperator tokens, int repairTokens, IntUnaryOperator solved) {
    return new ArmRuns(
        new Arm("arm", Arm.Role.CONTENDER, trial -> {}),
        IntStream.rangeClosed(1, 40)
            .mapToObj(
                game ->
                    new RunResult(
                        new Play(1, solved.applyAsInt(game), 0, 0, Map.of()),
                        List.of(new Spend(tokens.applyAsInt(game), 0, 0, 0, 0, 0)),
                        List.of(new Spend(repairTokens, 0, 0, 0, 0, 0)),
                        Map.of(),
                        List.of()))
            .toList());
  }
}
