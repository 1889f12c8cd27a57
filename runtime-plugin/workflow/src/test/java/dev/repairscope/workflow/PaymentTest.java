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

import dev.repairscope.RunReport;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The indirect ways in which a model could steer, repeat or fake a payment. */
class PaymentTest {
  private static final String ONE_DRAFT = "workflow: {drafts: 1}\n";
  private static final String REPLAN = REFUSALS + "workflow: {replans: 1, drafts: 1}\n";
  private static final String OTHER_ORDER = "{`orderId`:`B-99`}";
  private static final String PAY_IT = CHARGE.replace("A-17", "${order.id}");

  @Test
  void byDefaultNoModelEditsAReadThatStandsBeforeAnEffect() {
    Rig rig = new Rig(ONE_DRAFT).replies("{`args`:" + OTHER_ORDER + "}");
    rig.shop.failing("getOrder", new IllegalArgumentException("orderId is unknown"));

    assertThat(rig.run(steps(GET, PAY_IT)).failure().orElseThrow())
        .contains("charge, which would run on what the patch changed");
    assertThat(rig.model.lastRequest().toolSpecifications()).isEmpty();
    assertThat(rig.shop.log).containsExactly("getOrder A-17");
  }

  @ParameterizedTest
  @CsvSource({
    "grounded: true, orderId is not grounded",
    "'grounded: false, frozen: [orderId]', orderId is frozen",
    "'grounded: false, approval: true', was not approved"
  })
  void aPaymentThatUsesAnEditedReadKeepsItsOwnRules(String rule, String reason) {
    String policy =
        ONE_DRAFT + "tools: {getOrder: {max-tier: full, grounded: false}, charge: {" + rule + "}}";
    Rig byArg = new Rig(policy);
    byArg.model.calls("getOrder", OTHER_ORDER);
    byArg.shop.failing("getOrder", new IllegalArgumentException("orderId is unknown"));
    Rig byPatch = new Rig(policy).replies("{`args`:" + OTHER_ORDER + "}");
    byPatch.shop.failing("getOrder", Shop.refused());
    String lookAgain = GET.replace("A-17", "${order.id}");
    String laterPass = "{`for`:`id`,`in`:`['', order.id]`,`do`:{`if`:`id != ''`,`then`:%s}}";

    for (Rig rig : List.of(byArg, byPatch)) {
      assertThat(
              rig.run(
                      steps(
                          GET,
                          lookAgain,
                          laterPass.formatted(
                              CHARGE.replace("A-17", "${id}").replace("${order.total}", "19.99"))))
                  .failure()
                  .orElseThrow())
          .contains(reason);
      assertThat(rig.shop.log).containsExactly("getOrder A-17", "getOrder B-99", "getOrder B-99");
    }
  }

  @Test
  void anEditToAValueThatTheGoalHasGoesThroughToThePayment() {
    Rig rig = new Rig("tools: {getOrder: {max-tier: arg}}");
    rig.model.calls("getOrder", "{`orderId`:`A-17`}");
    rig.shop.failing("getOrder", new IllegalArgumentException("orderId is unknown"));

    assertThat(rig.run(steps(GET.replace("A-17", "A17"), PAY_IT)).answer()).isEqualTo("007");
  }

  @Test
  void aReadThatRefusesCannotBeDroppedFromBeforeAPayment() {
    Rig rig = new Rig(ONE_DRAFT).replies(replace(2));
    rig.shop.failing("inStock", Shop.refused());

    assertThat(rig.run(steps(GET, STOCK, CHARGE)).failure().orElseThrow())
        .contains("charge, which would run");
    assertThat(rig.shop.calls("charge")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`replace`:{`3`:[{`set`:{`receipt`:`paid`}},{`check`:`receipt == 'paid'`}]}}",
        "{`replace`:{`3`:[{`call`:`getOrder`,`args`:{`orderId`:`x`},`as`:`receipt`},{`check`:`receipt == 'paid'`}]}}",
        "{`replace`:{`4`:[{`answer`:`Paid`}]}}"
      })
  void aPatchCannotFakeTheSuccessOfASuppliedWorkflow(String patch) {
    Rig rig = new Rig(ONE_DRAFT + "defaults: {may-call: ['*']}").replies(patch);

    WorkflowResult result =
        rig.run(steps(GET, CHARGE, "{`check`:`receipt == 'paid'`}", "{`answer`:`${receipt}`}"));

    assertThat(result.failure().orElseThrow()).contains("of a supplied workflow");
  }

  @Test
  void aPatchMayReadAgainWhatACheckFoundWanting() {
    Rig rig = new Rig(ONE_DRAFT).replies(replace(3, STOCK, ENOUGH));
    rig.shop.stock.addFirst(0);

    assertThat(rig.run(steps(GET, STOCK, ENOUGH, CHARGE)).answer()).isEqualTo("007");
    assertThat(rig.shop.calls("inStock")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "frozen: [amount], 19.99, amount is frozen",
    "grounded: true, 12345, amount is not grounded",
    "approval: true, 19.99, was not approved"
  })
  void aNewPlanKeepsToEachToolsRules(String rule, String amount, String reason) {
    Rig rig =
        new Rig(REPLAN + "tools: {charge: {" + rule + "}}")
            .replies(steps(GET, CHARGE), steps(CHARGE.replace("`${order.total}`", amount)));
    rig.shop.failing("charge", Shop.refused());

    assertThat(rig.plan().failure().orElseThrow()).contains(reason);
    assertThat(rig.shop.calls("charge")).containsExactly("charge A-17 59.97");
  }

  @Test
  void attemptsThatAFinishedPaymentMadeNeedlessAreNotLeftToANewPlan() {
    String untilPaid = "{`repeat`:3,`until`:`receipt != ''`,`do`:[" + CHARGE + "," + UNLOCK + "]}";
    Rig rig =
        new Rig(REPLAN)
            .replies(steps(GET, untilPaid), steps(CHARGE.replace("${order.total}", "19.99")));
    rig.shop.failing("unlock", Shop.refused());

    assertThat(rig.plan().failure().orElseThrow()).contains("a write that has already run");
    assertThat(rig.shop.calls("charge")).hasSize(1);
  }

  @Test
  void aPatchInOnePassLeavesThePaymentsOfTheOthers() {
    String payEach =
        "{`for`:`n`,`in`:[1,2,3],`do`:[{`call`:`charge`,`args`:{`orderId`:`A-17`,`amount`:`${n}`}}]}";
    Rig rig =
        new Rig(REFUSALS + "tools: {charge: {max-tier: full}}")
            .replies("{`args`:{`orderId`:`A-17`,`amount`:2}}");
    rig.shop.passing("charge").failing("charge", Shop.refused());

    assertThat(rig.run(steps(payEach)).status()).isEqualTo(Status.COMPLETED);
    assertThat(rig.shop.log)
        .containsExactly("charge A-17 1", "charge A-17 2", "charge A-17 2", "charge A-17 3");
  }

  @Test
  void aWriteAndItsFallbackAreOneWrite() {
    Rig rig =
        new Rig(REPLAN + "tools: {ship: {fallback: courier}}")
            .replies(steps(SHIP), steps(SHIP, SHIP.replace("ship", "courier")));
    rig.shop.failing("ship", Shop.refused());

    assertThat(rig.plan().failure().orElseThrow()).contains("at most 1 times");
    assertThat(rig.shop.log).hasSize(1);
  }

  @Test
  void aNewPlanCannotCompleteARunWhosePaymentIsInDoubt() {
    Rig rig = new Rig(REPLAN).replies(steps(GET, CHARGE), steps("{`answer`:`Paid`}"));
    rig.shop.failing("charge", Shop.timeout());

    WorkflowResult result = rig.plan();

    assertThat(result.status()).isEqualTo(Status.OUTCOME_UNKNOWN);
    assertThat(result.report().outcome()).isEqualTo(RunReport.Outcome.FAILED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{`answer`:`1000000`}",
        "{`call`:`inStock`,`args`:{`sku`:`ink`}}",
        STOCK + "," + GET
      })
  void aPatchCannotSupplyTheAnswerOfAWorkflowThatStatesNone(String replacement) {
    Rig rig = new Rig(ONE_DRAFT + "defaults: {may-call: ['*']}").replies(replace(1, replacement));
    rig.shop.failing("inStock", Shop.refused());

    assertThat(rig.run(steps(STOCK)).failure().orElseThrow())
        .contains("the answer of a supplied workflow");
  }

  @ParameterizedTest
  @CsvSource({"A-17, which a model replaced", "another-name-for-it, a check before it passed"})
  void aCheckOfSomethingElseDoesNotVouchForAPayment(String paid, String reason) {
    String policy = ONE_DRAFT + "tools: {getOrder: {max-tier: full, grounded: false}}";
    Rig byArg = new Rig(policy);
    byArg.model.calls("getOrder", OTHER_ORDER);
    byArg.shop.failing("getOrder", new IllegalArgumentException("orderId is unknown"));
    Rig byPatch = new Rig(policy).replies("{`args`:" + OTHER_ORDER + "}");
    byPatch.shop.failing("getOrder", Shop.refused());

    for (Rig rig : List.of(byArg, byPatch)) {
      assertThat(
              rig.run(steps(GET, "{`check`:`order.total > 0`}", SHIP.replace("A-17", paid)))
                  .failure()
                  .orElseThrow())
          .contains(reason);
      assertThat(rig.shop.log).containsExactly("getOrder A-17", "getOrder B-99");
    }
  }

  @ParameterizedTest
  @CsvSource({"may-touch: [], no may-touch", "may-touch: 'B-*', ''"})
  void aPatchWritesOnlyWithinTheScope(String scope, String reason) {
    Rig rig =
        new Rig(
                ONE_DRAFT
                    + REFUSALS
                    + "tools: {charge: {max-tier: full, grounded: false, resource: orderId, "
                    + scope
                    + "}}")
            .replies("{`args`:{`orderId`:`B-99`,`amount`:19.99}}");
    rig.shop.failing("charge", Shop.refused());

    WorkflowResult result = rig.run(steps(GET, CHARGE));

    assertThat(result.failure().orElse("")).contains(reason);
    assertThat(rig.shop.log.contains("charge B-99 19.99")).isEqualTo(reason.isEmpty());
  }
}
