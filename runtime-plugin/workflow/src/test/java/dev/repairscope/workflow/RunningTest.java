package dev.repairscope.workflow;

import static dev.repairscope.workflow.Rig.CHARGE;
import static dev.repairscope.workflow.Rig.ENOUGH;
import static dev.repairscope.workflow.Rig.GET;
import static dev.repairscope.workflow.Rig.SHIP;
import static dev.repairscope.workflow.Rig.STOCK;
import static dev.repairscope.workflow.Rig.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.RepairEvent;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunningTest {
  private final Rig rig = new Rig("");

  @Test
  void aGoalCostsOneModelCallHoweverManyStepsItTakes() {
    rig.model.says("Here it is:\n```json\n" + steps(GET, STOCK, ENOUGH, CHARGE, SHIP) + "\n```");

    WorkflowResult result = rig.plan();

    assertThat(result.answer()).isEqualTo("parcel-9");
    assertThat(rig.shop.log)
        .containsExactly("getOrder A-17", "inStock pen", "charge A-17 59.97", "ship A-17");
    assertThat(rig.model.requests()).hasSize(1);
    assertThat(result.report().agentTokens().total()).isEqualTo(110);
    assertThat(result.report().toolCalls()).isEqualTo(4);
    assertThat(result.report().events()).isEmpty();
  }

  @Test
  void loopsBranchesAndQuestionsPassValuesOn() {
    rig.replies("many", "2");

    WorkflowResult result =
        rig.run(
            """
        version: 1
        steps:
          - {call: getOrder, args: {orderId: A-17}, as: order}
          - set: {sum: 0}
          - for: line
            in: order.lines
            do:
              - set: {sum: "${sum + line.quantity * line.price}"}
          - if: sum > 100
            then: {set: {size: large}}
            else: {set: {size: small}}
          - {ask: "How many boxes for ${size(order.lines)} lines?", type: number, as: boxes}
          - {call: charge, args: {orderId: A-17, amount: "${sum}"}, as: receipt}
        answer: $${sum}, ${size}, ${boxes + 1}, ${receipt}, ${order.total}, ${order.lines.map(l, l.sku).join('+')}
        """);

    assertThat(result.answer()).isEqualTo("$69.97, small, 3, 007, 59.970, pen+ink");
    assertThat(rig.lastPrompt()).contains("for 2 lines", "no JSON number");
  }

  @Test
  void aResultIsNeverExpandedAsATemplate() {
    WorkflowResult result =
        rig.run(
            steps(
                GET,
                "{`for`:`n`,`in`:`['x', order.note]`,`do`:[{`call`:`inStock`,`args`:{`sku`:`${n}`}}]}"));

    assertThat(rig.shop.calls("inStock")).containsExactly("inStock x", "inStock ${input.secret}");
    assertThat(result.recording().replay()).hasSize(3);
  }

  @Test
  void pollingGoesOnUntilItsConditionAndFailsWithoutIt() {
    rig.shop.stock.clear();
    rig.shop.stock.addAll(List.of(0, 0, 0, 0, 7));
    String poll = "{`repeat`:9,`until`:`left == %d`,`do`:[" + STOCK + "]}";

    assertThat(rig.run(steps(poll.formatted(7))).answer()).isEqualTo("7");
    assertThat(rig.shop.log).hasSize(5);
    assertThat(rig.run(steps(poll.formatted(8), SHIP)).status()).isEqualTo(Status.FAILED);
    assertThat(rig.shop.log).hasSize(14);
  }

  @Test
  void aFaultyPlanGoesBackWithEachFaultBeforeAnythingRuns() {
    rig.replies(
        steps(
            SHIP,
            "{`call`:`getOrdr`}",
            CHARGE,
            "{`call`:`inStock`,`args`:{`colour`:`${input.c}`}}"),
        steps(SHIP));

    assertThat(rig.plan().status()).isEqualTo(Status.COMPLETED);
    assertThat(rig.lastPrompt())
        .contains("The nearest names are: getOrder", "no earlier step sets \\\"order", "inStock: ");
    assertThat(rig.shop.log).containsExactly("ship A-17");
  }

  @Test
  void aMissingInputIsRefusedBeforeAnythingRunsUnlessTheWorkflowAllowsForIt() {
    assertThatThrownBy(() -> rig.run(steps(SHIP, "{`answer`:`${input.secrt}`}")))
        .hasMessageContaining("input has no \"secrt\"; did you mean");
    assertThat(rig.shop.log).isEmpty();
    assertThat(rig.run(steps("{`answer`:`${has(input.x) ? input.x : 1}`}")).answer())
        .isEqualTo("1");
  }

  @Test
  void aModelThatWritesNoWorkflowGetsThreeDrafts() {
    assertThatThrownBy(rig::plan)
        .isInstanceOf(WorkflowException.class)
        .hasMessageContaining("3 drafts");
    assertThat(rig.model.requests()).hasSize(3);
  }

  @Test
  void theInterceptorRetriesNormalizesAndEditsEachCall() {
    rig.shop.failing(
        "getOrder", Shop.timeout(), new IllegalArgumentException("orderId is unknown"));
    rig.model.calls("getOrder", "{`orderId`:`A-17`}");

    WorkflowResult result = rig.run(steps("{`call`:`get_order`,`args`:{`order_id`:`A17`}}"));

    assertThat(rig.shop.log).containsExactly("getOrder A17", "getOrder A17", "getOrder A-17");
    assertThat(result.report().events()).hasAtLeastOneElementOfType(RepairEvent.Repaired.class);
    assertThat(result.report().repairCalls()).isOne();
  }

  @Test
  void aLoopMayWriteTheSameThingTwice() {
    WorkflowResult result =
        rig.run(
            steps(
                "{`for`:`n`,`in`:[`pen`,`ink`,`pen`,`pad`],`do`:{`call`:`ship`,`args`:{`orderId`:`${n}`}}}"));

    assertThat(result.status()).isEqualTo(Status.COMPLETED);
    assertThat(rig.shop.log).containsExactly("ship pen", "ship ink", "ship pen", "ship pad");
  }

  @ParameterizedTest
  @CsvSource({"'', 600", "'workflow: {max-steps: 1800}', 600", "'workflow: {max-steps: 1000}', 0"})
  void aLoopRunsWholeOrIsRefusedBeforeItsFirstWrite(String policy, int writes) {
    Rig limited = new Rig(policy);
    Workflow loop =
        Workflow.parse(
            "steps: {for: n, in: input.all, max: 600, do: {if: n >= 0, call: ship, args: {orderId: '${n}'}}}");

    WorkflowResult result =
        limited
            .workflows()
            .run(Rig.GOAL, loop, Map.of("all", IntStream.range(0, 600).boxed().toList()));

    assertThat(limited.shop.log).hasSize(writes);
    assertThat(result.status()).isEqualTo(writes == 0 ? Status.LIMIT_REACHED : Status.COMPLETED);
    assertThat(result.recording().replay()).hasSize(writes);
  }

  @Test
  void aListPastItsMaxFailsBeforeItsFirstPass() {
    WorkflowResult result = rig.run(steps("{`for`:`n`,`in`:`[1, 2]`,`max`:1,`do`:[" + SHIP + "]}"));

    assertThat(result.failure().orElseThrow()).contains("2 items, more than its max of 1");
    assertThat(rig.shop.log).isEmpty();
  }

  @Test
  void limitsOnStepsQuestionsAndTimeEndARun() {
    String endless = "{`repeat`:10000,`do`:[{`repeat`:10000,`do`:[%s]}]}";
    assertThat(new Rig("workflow: {max-steps: 99}").run(steps(endless.formatted(STOCK))).toString())
        .contains("LIMIT_REACHED", "max-steps");
    assertThat(rig.run(steps(endless.formatted("{`ask`:`Why?`,`as`:`x`}"))).toString())
        .contains("max-asks");

    Rig slow = new Rig("");
    Clock clock =
        new Clock() {
          @Override
          public Instant instant() {
            return Instant.EPOCH.plus(Duration.ofMinutes(6L * slow.shop.log.size()));
          }

          @Override
          public ZoneId getZone() {
            return ZoneOffset.UTC;
          }

          @Override
          public Clock withZone(ZoneId zone) {
            return this;
          }
        };
    slow.scope.clock(clock);
    WorkflowResult result = slow.run(steps(endless.formatted(STOCK)));
    assertThat(result.toString()).contains("max-time");
    assertThat(result.recording().replay()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {".map(a, a + a)", ".map(a, [a, a])"})
  void anExpressionCannotDoubleAValueWithoutEnd(String doubling) {
    String bomb = "['xxxxxxxx']" + doubling.repeat(40);

    assertThat(rig.run(steps("{`check`:`" + bomb + " == " + bomb + "`}")).failure().orElseThrow())
        .contains("over the limit");
  }

  @Test
  void onExhaustedFailThrowsOnlyOnceAPatchHasFailedToo() {
    Rig strict = new Rig("on-exhausted: fail").replies("{`keep`:true}");
    RuntimeException cause = Shop.refused();
    strict.shop.failing("getOrder", Shop.timeout(), cause);

    assertThatThrownBy(() -> strict.run(steps(GET)))
        .isInstanceOf(RunFailedException.class)
        .hasCause(cause);
    assertThat(strict.model.requests()).hasSize(1);
  }

  @Test
  void anInterruptedThreadStartsNoCall() {
    Workflows workflows = rig.workflows();
    Workflow workflow = Workflow.parse(steps(SHIP));
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> workflows.run(Rig.GOAL, workflow, Map.of()))
          .isInstanceOf(RunFailedException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(rig.shop.log).isEmpty();
  }

  @Test
  void observeModeRepairsNothing() {
    Rig observing = new Rig("mode: observe");
    observing.shop.failing("getOrder", Shop.timeout());

    WorkflowResult result = observing.run(steps(GET));

    assertThat(result.status()).isEqualTo(Status.FAILED);
    assertThat(result.report().events())
        .filteredOn(RepairEvent.Observed.class::isInstance)
        .extracting(RepairEvent::reason)
        .containsExactly("would start at " + Tier.KEEP);
    assertThat(observing.shop.log).hasSize(1);
    assertThat(observing.model.requests()).isEmpty();
  }

  @Test
  void whatThePlannerIsToldOfTheLanguageHolds() {
    Rig rig =
        new Rig("")
            .replies(
                "{`steps`:[{`for`:`n`,`in`:[1,7],`do`:[{`set`:{`next`:`${n + 1}`}}]}],`answer`:`${n} ${next * 2} ${double(7)/2} ${int(double(n)/2)} ${round(double(n)/3,2)}`}");

    assertThat(rig.plan().answer()).isEqualTo("7 16 3.5 3 2.33");
    assertThat(rig.prompts())
        .contains("stays a number", "after a loop too", "7/2 fails: write double(a)/b");
  }
}
