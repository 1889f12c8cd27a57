package dev.repairscope.workflow;

import static dev.repairscope.workflow.Rig.GET;
import static dev.repairscope.workflow.Rig.SHIP;
import static dev.repairscope.workflow.Rig.STOCK;
import static dev.repairscope.workflow.Rig.replace;
import static dev.repairscope.workflow.Rig.steps;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Tier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewTest {
  private static final String KEEP = "{`keep`:true}";
  private static final String EDIT = "{`args`:{`sku`:`ink`}}";

  private static Rig reviewing(String section) {
    return new Rig(
        "defaults: {grounded: false}\nbudget: {repair-calls: 99}\nworkflow: {" + section + "}");
  }

  @ParameterizedTest
  @CsvSource({"on-failure, full, 0", "once, full, 1", "every-call, arg, 3", "every-call, keep, 0"})
  void theModeSaysHowOftenAModelIsAsked(String mode, String tier, int asked) {
    Rig rig = reviewing("review: " + mode + ", max-tier: " + tier).replies(KEEP, KEEP, KEEP);

    assertThat(rig.run(steps(STOCK, STOCK, STOCK)).report().repairCalls()).isEqualTo(asked);
  }

  @Test
  void argMayEditThePendingCallAndAnInvalidReviewCountsAsKeep() {
    Rig rig =
        reviewing("review: every-call, max-tier: arg")
            .replies(replace(1, GET), "Looks fine!", EDIT);

    WorkflowResult result = rig.run(steps(STOCK, STOCK, STOCK));

    assertThat(rig.shop.log).containsExactly("inStock pen", "inStock pen", "inStock ink");
    assertThat(result.revisions()).extracting(Revision::granted).containsOnly(Tier.ARG);
    assertThat(result.revisions())
        .extracting(Revision::used)
        .containsExactly(Tier.KEEP, Tier.KEEP, Tier.ARG);
  }

  @Test
  void noReviewIsOfferedUntilFiveCallsAfterAReplacement() {
    Rig rig = reviewing("review: every-call").replies(replace(1, STOCK, STOCK), EDIT);

    rig.run(steps(STOCK, STOCK, STOCK, STOCK, STOCK));

    assertThat(rig.shop.log.indexOf("inStock ink")).isEqualTo(5);
    assertThat(rig.model.requests()).hasSize(2);
  }

  @Test
  void aReviewGainsNothingOverAWriteThatThePolicyDoesNotOpen() {
    Rig rig = reviewing("review: every-call");

    assertThat(rig.run(steps(SHIP)).revisions())
        .extracting(Revision::granted)
        .containsExactly(Tier.KEEP);
    assertThat(rig.model.requests()).isEmpty();
  }

  @Test
  void aTierWithoutAttemptsIsClosedToReviews() {
    Rig rig =
        new Rig("workflow: {review: once}\ndefaults: {full: {attempts: 0}, arg: {attempts: 0}}");

    assertThat(rig.run(steps(STOCK)).revisions())
        .extracting(Revision::granted)
        .containsExactly(Tier.KEEP);
  }
}
