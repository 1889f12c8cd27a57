package dev.repairscope.workflow;

import static dev.repairscope.workflow.Rig.CHARGE;
import static dev.repairscope.workflow.Rig.GET;
import static dev.repairscope.workflow.Rig.GOAL;
import static dev.repairscope.workflow.Rig.SHIP;
import static dev.repairscope.workflow.Rig.STOCK;
import static dev.repairscope.workflow.Rig.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.repairscope.Tier;
import dev.repairscope.workflow.Sandbox.Finding;
import dev.repairscope.workflow.Sandbox.Verdict;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AuditTest {
  private record Copy(Shop shop) implements Sandbox {
    @Override
    public List<Object> tools() {
      return List.of(shop);
    }

    @Override
    public boolean goalReached() {
      return !shop.calls("ship").isEmpty();
    }
  }

  private final Rig rig =
      new Rig(
              "workflow: {review: every-call}\ndefaults: {full: {protect-calls: 0}}\ntools: {inStock: {max-tier: full}}")
          .replies("{`keep`:true}", "{`args`:{`sku`:`ink`}}");
  private final Workflows workflows = rig.workflows();
  private final Recording recording =
      workflows.run(GOAL, Workflow.parse(steps(GET, CHARGE, STOCK, SHIP)), Map.of()).recording();

  @Test
  void findsARevisionThatInterruptedAViableWorkflowAndRunsNothingReal() {
    Shop copy = new Shop();

    assertThat(workflows.audit(Recording.fromJson(recording.toJson()), () -> new Copy(copy)))
        .extracting(Finding::verdict)
        .containsExactly(Verdict.INTERRUPTED);
    assertThat(copy.log)
        .containsExactly("getOrder A-17", "charge A-17 59.97", "inStock pen", "ship A-17");
    assertThat(rig.shop.log).hasSize(4);
    assertThat(rig.model.requests()).hasSize(2);
  }

  @Test
  void aRevisionWasNeededIfTheDisplacedWorkflowFails() {
    assertThat(
            workflows.audit(
                recording, () -> new Copy(new Shop().failing("inStock", Shop.refused()))))
        .extracting(Finding::verdict)
        .containsExactly(Verdict.NEEDED);
  }

  @Test
  void aSandboxThatAnswersOtherwiseDecidesNothing() {
    assertThat(
            workflows.audit(
                recording, () -> new Copy(new Shop().failing("charge", Shop.refused()))))
        .extracting(Finding::verdict)
        .containsExactly(Verdict.UNDECIDED);
  }

  @Test
  void theRealToolsAreRefusedAsASandbox() {
    assertThatThrownBy(() -> workflows.audit(recording, () -> new Copy(rig.shop)))
        .hasMessageContaining("real runs use");
    assertThat(rig.shop.log).hasSize(4);
  }

  @Test
  void anAlteredOrDamagedRecordingIsRefused() {
    String json = recording.toJson();

    assertThatThrownBy(Recording.fromJson(json.replace("\"total\":59.970", "\"total\":1"))::replay)
        .hasMessageContaining("departs from the recording at entry 2");
    assertThatThrownBy(() -> Recording.fromJson(json.substring(0, 99)))
        .hasMessageContaining("damaged");
    assertThatThrownBy(() -> Recording.fromJson("{\"version\":1}")).hasMessageContaining("damaged");
    assertThatThrownBy(() -> Recording.fromJson("{\"version\":2}"))
        .hasMessageContaining("version 1");
  }

  @Test
  void aSandboxThatLacksAToolDecidesNothing() {
    Sandbox empty =
        new Sandbox() {
          @Override
          public List<Object> tools() {
            return List.of();
          }

          @Override
          public boolean goalReached() {
            return false;
          }
        };

    assertThat(workflows.audit(recording, () -> empty))
        .extracting(Finding::reason)
        .containsExactly("the sandbox has no tool \"inStock\"");
  }

  @Test
  void aRevisionThatHoldsWhatYamlCannotIsReplayed() {
    Rig odd = new Rig("defaults: {grounded: false}").replies("{`args`:{`sku`:`pen`}}");
    odd.shop.failing("inStock", Shop.refused());
    List<Object> items =
        List.of("a", "b\u0085c\u007f", new BigDecimal("1E+300"), Map.of("k".repeat(2_000), 1.5f));
    Workflow loop =
        Workflow.parse(
            steps("{`for`:`n`,`in`:`input.items`,`do`:{`call`:`inStock`,`args`:{`sku`:`=${n}`}}}"));

    WorkflowResult result = odd.workflows().run(GOAL, loop, Map.of("items", items));

    assertThat(result.revisions()).extracting(Revision::used).containsExactly(Tier.ARG);
    assertThat(Recording.fromJson(result.recording().toJson()).replay()).hasSize(5);
  }
}
