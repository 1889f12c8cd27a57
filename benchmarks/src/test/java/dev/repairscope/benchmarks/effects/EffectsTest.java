package dev.repairscope.benchmarks.effects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.benchmarks.simulated.Dice;
import dev.repairscope.testing.Postgres;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EffectsTest {
  private static final int PAYMENTS = 400;

  @RegisterExtension final Postgres postgres = new Postgres();

  @Test
  void stockPaysTwiceWhereAKeyAndVerifyDoNot() {
    PaymentRun keyed = play(Scenario.WITHIN_SETTLE, Arm.KEY_AND_VERIFY);

    assertThat(play(Scenario.WITHIN_SETTLE, Arm.STOCK).duplicated()).isGreaterThan(PAYMENTS / 20);
    assertThat(keyed.duplicated()).isZero();
    assertThat(keyed.falselyConfirmed()).isZero();
    assertThat(keyed.completed()).isGreaterThanOrEqualTo(PAYMENTS * 99 / 100);
  }

  @Test
  void requestsThatArriveAfterSettleNeedAnIdempotencyKey() {
    assertThat(play(Scenario.LATER, Arm.KEY_AND_VERIFY).duplicated()).isPositive();
    assertThat(play(Scenario.LATER_WITH_IDEMPOTENCY_KEYS, Arm.KEY_AND_VERIFY).duplicated())
        .isZero();
  }

  @Test
  void replicasThatAreKilledWhileTheyRaceChargeNoKeyTwice() throws Exception {
    Race.Result race = new Race(postgres.url(), 300).run(5, 1, () -> {});

    assertThat(race.isSafe()).as("%s", race).isTrue();
    assertThat(race.charged()).isGreaterThanOrEqualTo(285);
    assertThat(race.killsInFlight()).isEqualTo(5);
  }

  private static PaymentRun play(Scenario scenario, Arm arm) {
    return PaymentRun.play(scenario, arm, PAYMENTS, new Dice(1), () -> {});
  }
}
