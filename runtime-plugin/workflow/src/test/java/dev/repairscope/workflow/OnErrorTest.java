package dev.repairscope.workflow;

import static dev.repairscope.workflow.Rig.CHARGE;
import static dev.repairscope.workflow.Rig.REFUSALS;
import static dev.repairscope.workflow.Rig.SHIP;
import static dev.repairscope.workflow.Rig.UNLOCK;
import static dev.repairscope.workflow.Rig.replace;
import static dev.repairscope.workflow.Rig.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.service.AiServices;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnErrorTest {
  private static final String DONE = "{`answer`:`Shipped`}";

  private static String shipOr(String handler) {
    return "{`call`:`ship`,`args`:{`orderId`:`A-17`},`as`:`parcel`,`on-error`:[" + handler + "]}";
  }

  @Test
  void aFailedEffectEndsTheRunAfterItsOnErrorSteps() {
    Rig rig = new Rig("");
    rig.shop.failing("ship", Shop.refused());

    WorkflowResult result =
        rig.run(steps(shipOr(UNLOCK.replace("A-17", "${error.find('locked')}")), DONE));

    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.failure().orElseThrow())
        .contains("on-error steps have run", "the account is locked");
    assertThat(rig.shop.log).containsExactly("ship A-17", "unlock locked");
    assertThat(rig.model.requests()).isEmpty();
    assertThat(Recording.fromJson(result.recording().toJson()).replay()).hasSize(2);
  }

  @Test
  void theRunGoesOnIfTheyGiveTheCallAResult() {
    Rig rig = new Rig("");
    rig.shop.failing("ship", Shop.refused());

    WorkflowResult result =
        rig.run(
            steps(
                shipOr("{`call`:`courier`,`args`:{`orderId`:`A-17`},`as`:`parcel`}"),
                "{`answer`:`${parcel}`}"));

    assertThat(result.answer()).isEqualTo("parcel-10");
  }

  @Test
  void theyDoNotRunWhileTheOutcomeIsUnknown() {
    for (RuntimeException failure : List.of(Shop.timeout(), new NullPointerException())) {
      Rig rig = new Rig("");
      rig.shop.failing("ship", failure);

      WorkflowResult result = rig.run(steps(shipOr(UNLOCK), DONE));

      assertThat(result.status()).isEqualTo(Status.OUTCOME_UNKNOWN);
      assertThat(result.report().unknownOutcomes()).hasSize(1);
      assertThat(rig.shop.log).containsExactly("ship A-17");
    }
  }

  @Test
  void aPatchComesFirstAndCannotDropThem() {
    for (String failing : List.of("unlock", "ship")) {
      Rig rig =
          new Rig(
                  REFUSALS
                      + "tools: {ship: {max-tier: full, may-call: [unlock], full: {attempts: 1}}}")
              .replies(
                  replace(1, UNLOCK, "{`call`:`ship`,`args`:{`orderId`:`A-17`},`as`:`parcel`}"));
      rig.shop.failing("ship", Shop.refused()).failing(failing, Shop.refused());

      WorkflowResult result = rig.run(steps(shipOr(SHIP.replace("ship", "courier")), DONE));

      assertThat(rig.shop.log)
          .startsWith("ship A-17", "unlock A-17")
          .endsWith(failing + " A-17", "courier A-17");
      assertThat(result.recording().replay()).hasSameSizeAs(rig.shop.log);
    }
  }

  @Test
  void aFailedReadDoesNotKeepTheValueOfAnEarlierPass() {
    Rig rig = new Rig("workflow: {max-tier: keep}");
    rig.shop.passing("getOrder").failing("getOrder", Shop.refused());
    String get =
        "{`call`:`getOrder`,`args`:{`orderId`:`${id}`},`as`:`order`,`on-error`:{`set`:{`missing`:true}}}";

    WorkflowResult result =
        rig.run(steps("{`for`:`id`,`in`:[`A`,`B`],`do`:[" + get + "," + CHARGE + "]}"));

    assertThat(result.failure().orElseThrow()).contains("order has no value");
    assertThat(rig.shop.calls("charge")).hasSize(1);
  }

  static final class Till {
    final List<String> log = new ArrayList<>();

    @Tool
    String charge(String orderId) {
      log.add("charge " + orderId);
      return "paid";
    }

    @Tool
    @CompensateFor("charge")
    String refund(String orderId) {
      log.add("refund " + orderId);
      return "refunded";
    }

    @Tool
    String ship(String orderId) {
      if (orderId.equals("B")) {
        throw Shop.refused();
      }
      return "shipped";
    }
  }

  @Test
  void compensationDoesNotUndoAgainWhatTheyHaveUndone(@TempDir Path folder) throws IOException {
    assumeTrue(DropIn.hasMethod(AiServices.class, "compensateOnToolErrors"));
    Till till = new Till();
    DropIn agent =
        new DropIn(folder, till)
            .saving(
                "fulfil.yaml",
                """
   name: fulfil
   description: Charges two orders and ships the second.
   steps:
     - {call: charge, args: {orderId: A}}
     - {call: charge, args: {orderId: B}}
     - {call: ship, args: {orderId: B}, on-error: [{call: refund, args: {orderId: B}}]}
   """)
            .under("");
    agent.settings = service -> service.compensateOnToolErrors(true);
    agent.model.calls("fulfil", "{}");

    agent.chat("Send them");

    assertThat(till.log).containsExactly("charge A", "charge B", "refund B", "refund A");
  }
}
