package dev.repairscope.workflow;

import static dev.repairscope.workflow.Rig.CHARGE;
import static dev.repairscope.workflow.Rig.ENOUGH;
import static dev.repairscope.workflow.Rig.GET;
import static dev.repairscope.workflow.Rig.REFUSALS;
import static dev.repairscope.workflow.Rig.SHIP;
import static dev.repairscope.workflow.Rig.STOCK;
import static dev.repairscope.workflow.Rig.UNLOCK;
import static dev.repairscope.workflow.Rig.replace;
import static dev.repairscope.workflow.Rig.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.ToolCall;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PatchTest {
  private static final String MAY_UNLOCK =
      REFUSALS + "tools: {charge: {max-tier: full, may-call: [unlock], %s}}\nworkflow: {drafts: 1}";
  private static final String ONE_DRAFT = "workflow: {drafts: 1}";

  @Test
  void aPatchRunsAPermittedCallFirstAndFinishedResultsAreReused() {
    Rig rig = new Rig(MAY_UNLOCK.formatted("")).replies(replace(2, UNLOCK, CHARGE));
    rig.shop.failing("charge", Shop.refused());

    WorkflowResult result = rig.run(steps(GET, CHARGE, SHIP));

    assertThat(rig.shop.log)
        .containsExactly(
            "getOrder A-17", "charge A-17 59.97", "unlock A-17", "charge A-17 59.97", "ship A-17");
    assertThat(result.revisions())
        .extracting(Revision::granted, Revision::used)
        .containsExactly(tuple(Tier.FULL, Tier.FULL));
    assertThat(result.report().events())
        .doesNotHaveAnyElementsOfTypes(RepairEvent.Unrepaired.class)
        .last()
        .isInstanceOf(RepairEvent.Repaired.class);
    assertThat(rig.lastPrompt()).contains("unlock(").doesNotContain("ship(", "\"ship\"");
  }

  @Test
  void aPatchThatIsRefusedLeavesOneVerdictWithItsCost() {
    Rig rig = new Rig(MAY_UNLOCK.formatted("")).replies(replace(2, SHIP, CHARGE));
    rig.shop.failing("charge", Shop.refused());

    WorkflowResult result = rig.run(steps(GET, CHARGE, SHIP));

    assertThat(result.report().events())
        .filteredOn(RepairEvent.Unrepaired.class::isInstance)
        .singleElement()
        .extracting("granted", "tokens", "reason")
        .containsExactly(
            Tier.FULL,
            result.report().repairTokens(),
            "ship is not a tool that this repair may call");
  }

  @Test
  void aRedoneReadIsFollowedByAllThatDependedOnIt() {
    Rig rig = new Rig("").replies(replace(1, STOCK));
    rig.shop.stock.addFirst(0);

    WorkflowResult result =
        rig.run(
            steps(
                STOCK,
                GET,
                CHARGE,
                "{`set`:{`spare`:`${left - 1}`}}",
                "{`check`:`spare > 0`}",
                SHIP,
                "{`answer`:`${spare}`}"));

    assertThat(result.answer()).isEqualTo("4");
    assertThat(rig.shop.log)
        .containsExactly(
            "inStock pen", "getOrder A-17", "charge A-17 59.97", "inStock pen", "ship A-17");
  }

  @Test
  void aConditionThatARedoneReadOverturnsStopsItsBranch() {
    Rig rig = new Rig(MAY_UNLOCK.formatted("")).replies(replace(1, STOCK));
    rig.shop.stock.add(0);
    rig.shop.failing("charge", Shop.refused());

    WorkflowResult result =
        rig.run(
            steps(
                STOCK,
                "{`if`:`left > 0`,`call`:`charge`,`args`:{`orderId`:`A-17`,`amount`:`${left}`}}"));

    assertThat(result.failure().orElseThrow()).contains("A check failed: left > 0");
    assertThat(rig.shop.calls("charge")).hasSize(1);
  }

  @Test
  void aRegionThatIsTooSmallWidensOnce() {
    String patch = "{`replace`:{`1`:[" + GET + "],`2`:[]}}";
    Rig rig = new Rig("").replies(patch, patch);
    Rig narrow = new Rig("workflow: {widen: false, drafts: 1}").replies(patch);
    Stream.of(rig, narrow).forEach(it -> it.shop.failing("getOrder", Shop.refused()));

    assertThat(rig.run(steps(GET, STOCK, "{`answer`:`done`}")).report().repairCalls()).isEqualTo(2);
    assertThat(rig.shop.log).containsExactly("getOrder A-17", "getOrder A-17");
    assertThat(narrow.run(steps(GET, STOCK)).failure().orElseThrow())
        .contains("step 2 is outside the region");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {`replace`:{`2`:[]}}                                                   | has had its effect
      {`replace`:{`3`:[]}}                                                   | no earlier step sets
      {`replace`:{`3`:[{`call`:`unlock`,`args`:{`orderId`:`A-17`}}]}}        | unlock is not a tool
      {`replace`:{`3`:[{`ask`:`How many?`,`as`:`left`}]}}                    | may not add an ask
      {`replace`:{`3`:[{`answer`:`All done`}]}}                              | only be the last step
      {`replace`:{`99`:[]}}                                                  | outside the region
      {`keep`:true,`widen`:true}                                             | exactly one
      """)
  void aForbiddenPatchIsRefusedWhole(String patch, String reason) {
    Rig rig = new Rig(ONE_DRAFT).replies(patch);
    rig.shop.failing("inStock", Shop.refused());

    assertThat(rig.run(steps(GET, CHARGE, STOCK, "{`answer`:`${left}`}")).failure().orElseThrow())
        .contains(reason);
    assertThat(rig.shop.log).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`replace`:{`3`:[]}}",
        "{`replace`:{`3`:[{`check`:`true`}]}}",
        "{`replace`:{`3`:[{`set`:{`left`:1}}," + ENOUGH + "]}}",
        "{`replace`:{`2`:[{`call`:`inStock`,`args`:{`sku`:`ink`},`as`:`left`}]}}",
        "{`replace`:{`2`:[" + STOCK + ",{`set`:{`order`:{`total`:1}}}]}}"
      })
  void aPatchCannotReachAPaymentByWayOfItsCheckOrItsValues(String patch) {
    Rig rig = new Rig(ONE_DRAFT).replies(steps(GET, STOCK, ENOUGH, CHARGE), patch);
    rig.shop.stock.addFirst(0);

    assertThat(rig.plan().failure().orElseThrow())
        .contains("charge, which would run on what the patch changed");
    assertThat(rig.shop.calls("charge")).isEmpty();
  }

  @Test
  void aPatchCannotSkipAFailedPaymentAndShip() {
    Rig planned = new Rig(MAY_UNLOCK.formatted("")).replies(steps(GET, CHARGE, SHIP), replace(2));
    Rig supplied = new Rig(MAY_UNLOCK.formatted("")).replies(replace(2));
    Stream.of(planned, supplied).forEach(it -> it.shop.failing("charge", Shop.refused()));

    assertThat(planned.plan().failure().orElseThrow()).contains("ship, which would run");
    assertThat(supplied.run(steps(GET, CHARGE)).failure().orElseThrow())
        .contains("supplied workflow");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      frozen: [amount] | 19.99 | amount is frozen
      grounded: true   | 12345 | amount is not grounded
      approval: true   | 19.99 | was not approved
      """)
  void whatAPatchWritesIsHeldToTheInterceptorsRules(String rule, String amount, String reason) {
    Rig rig =
        new Rig(MAY_UNLOCK.formatted(rule))
            .replies("{`args`:{`orderId`:`A-17`,`amount`:" + amount + "}}");
    rig.shop.failing("charge", Shop.refused());

    assertThat(rig.run(steps(GET, CHARGE, SHIP)).failure().orElseThrow()).contains(reason);
    assertThat(rig.shop.log).hasSize(2);
  }

  @Test
  void aPatchOfAPatchHasNoMorePermissionThanTheFirst() {
    Rig rig =
        new Rig(
                REFUSALS
                    + ONE_DRAFT
                    + "\ntools: {getOrder: {may-call: [unlock], full: {attempts: 2}}, unlock: {max-tier: full, may-call: [ship]}}")
            .replies(replace(1, UNLOCK, GET), replace(1, SHIP, UNLOCK));
    rig.shop.failing("getOrder", Shop.refused()).failing("unlock", Shop.refused());

    assertThat(rig.run(steps(GET)).failure().orElseThrow()).contains("ship is not a tool");
  }

  @Test
  void aWriteGetsNoPatchUnlessThePolicySaysSo() {
    Rig rig = new Rig(REFUSALS);
    rig.shop.failing("ship", Shop.refused());

    assertThat(rig.run(steps(SHIP)).failure().orElseThrow()).contains("permits no patch");
    assertThat(rig.model.requests()).isEmpty();
  }

  @Test
  void aPaymentThatTimedOutStopsTheRunAndNoNewPlanMayChargeInOtherWords() {
    Rig rig =
        new Rig("defaults: {max-tier: full, may-call: ['*']}\nworkflow: {replans: 1, drafts: 1}")
            .replies(steps(GET, CHARGE, SHIP), steps(CHARGE.replace("A-17", "a-17"), SHIP));
    rig.shop.failing("charge", Shop.timeout());

    WorkflowResult result = rig.plan();

    assertThat(result.status()).isEqualTo(Status.OUTCOME_UNKNOWN);
    assertThat(result.report().unknownOutcomes())
        .extracting(ToolCall::tool)
        .containsExactly("charge");
    assertThat(result.revisions())
        .extracting(Revision::trigger)
        .containsExactly(Revision.Trigger.REPLAN);
    assertThat(rig.shop.log).hasSize(2);
  }

  @Test
  void aNewPlanMayFinishTheWorkButNotPayASecondTime() {
    Rig rig =
        new Rig(REFUSALS + "workflow: {replans: 1, max-tier: keep}")
            .replies(
                steps(GET, CHARGE, SHIP),
                steps(CHARGE.replace("A-17", "a-17"), SHIP),
                steps(UNLOCK, SHIP));
    rig.shop.failing("ship", Shop.refused());

    assertThat(rig.plan().answer()).isEqualTo("parcel-9");
    assertThat(rig.lastPrompt()).contains("charge is a write that has already run");
    assertThat(rig.shop.calls("charge")).hasSize(1);
  }

  @Test
  void aWriteThatItsFallbackMadeIsNotMadeAgainByANewPlan() {
    String policy =
        "workflow: {replans: 1, drafts: 1}\ntools: {ship: {keep: {attempts: 0}, fallback: courier, failures: [{message: Refused, kind: transient, no-effect: true}]}}";

    Rig replanning = new Rig(policy).replies(steps(SHIP), steps(SHIP));

    replanning.shop.failing("ship", Shop.refused()).failing("courier", Shop.timeout());

    replanning.plan();

    assertThat(replanning.shop.log).containsExactly("ship A-17", "courier A-17");
  }

  @Test
  void aSuppliedWorkflowIsNeverPlannedAnewAndTheBudgetCapsPatches() {
    Rig rig = new Rig("budget: {repair-calls: 2}\nworkflow: {replans: 5, drafts: 9}");

    assertThat(rig.run(steps("{`check`:`false`}")).failure().orElseThrow())
        .contains("cap of 2 repair-calls");
    assertThat(rig.model.requests()).hasSize(2);
  }

  @Test
  void aWiderRegionShowsCallsThatTheFirstLeftOut() {
    Rig rig = new Rig("").replies("{`widen`:true}", "{`keep`:true}");
    rig.shop.failing("getOrder", Shop.refused());

    rig.run(
        steps(
            STOCK,
            STOCK.replace("pen", "nib"),
            STOCK.replace("pen", "pad"),
            STOCK.replace("pen", "ink"),
            GET));

    assertThat(rig.model.requests().get(0).messages().toString()).doesNotContain("nib");
    assertThat(rig.lastPrompt()).contains("nib");
  }
}
