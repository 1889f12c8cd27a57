package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.agent.tool.Tool;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.WorkflowResult.Status;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Results that say no without being flagged as errors. */
class DeclinedTest {
  private static final String CHARGE = "- {call: charge, as: r}\n";
  private static final String SHIP = "- {call: ship, args: {note: x}}\n";

  private String reply = ScriptedModel.json("{`success`:false,`id`:`p-1`}");
  private int shipments;

  final class Till {
    @Tool
    String charge() {
      return reply;
    }

    @Tool
    String getJob() {
      return reply;
    }

    @Tool
    String ship(String note) {
      shipments++;
      return "shipped";
    }
  }

  private final Workflows workflows =
      Workflows.builder(RepairScope.defaults()).tools(new Till()).build();

  private WorkflowResult run(String steps) {
    return workflows.run("Sell", Workflow.parse("steps:\n" + steps), Map.of(), "sale");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"success":false}                 | 0
      {"ok":"false"}                    | 0
      {"error":{"code":"card_declined"}} | 0
      {"status":"DECLINED"}             | 0
      Error: no funds                   | 0
      {"success":true,"errors":["slow"]} | 1
      {"error":null,"errors":[]}        | 1
      Errors were corrected             | 1
      """)
  void oneThatNothingReadsIsAFailure(String result, int shipped) {
    reply = result;

    assertThat(run(CHARGE + SHIP).status())
        .isEqualTo(shipped == 0 ? Status.FAILED : Status.COMPLETED);
    assertThat(shipments).isEqualTo(shipped);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CHARGE,
        CHARGE + SHIP + "answer: Paid (${r})",
        CHARGE + "- {call: ship, args: {note: '${r.id}'}}",
        "- {call: getJob}\n" + SHIP
      })
  void soIsOneThatIsReadTooLateOrOnlyForAnotherField(String steps) {
    assertThat(run(steps).failure().orElseThrow()).contains("\"success\":false");
    assertThat(shipments).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CHARGE + "- set: {paid: '${r.success}'}\n- {if: paid, call: ship, args: {note: x}}",
        CHARGE + "answer: ${r.success}",
        "- {call: getJob}",
        "- {call: getJob, as: job}\nanswer: ${job.id}"
      })
  void oneThatTheWorkflowLooksAtIsItsBusiness(String steps) {
    assertThat(run(steps).status()).isEqualTo(Status.COMPLETED);
  }

  @ParameterizedTest
  @ValueSource(strings = {CHARGE + SHIP, CHARGE + "- check: r.success\n" + SHIP})
  void aRunThatResumesTriesTheDeclinedWriteAgain(String steps) {
    run(steps);
    reply = "{\"success\":true}";

    assertThat(run(steps).status()).isEqualTo(Status.COMPLETED);
    assertThat(shipments).isOne();
  }
}
