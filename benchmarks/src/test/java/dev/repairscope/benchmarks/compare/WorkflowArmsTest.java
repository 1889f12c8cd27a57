package dev.repairscope.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowArmsTest {
  @TempDir private Path folder;

  @Test
  void withoutFaultsEachGameIsWonByOnePlan() throws IOException {
    Outcome outcome =
        Outcome.of(folder, "--limit", "12", "--chain", "3", "--arms", "plan-no-faults");

    assertThat(outcome.figure("plan-no-faults", "solved")).isEqualTo(12);
    assertThat(outcome.figure("plan-no-faults", "model_calls")).isEqualTo(12);
  }

  @Test
  void aReviewArmAsksTheModelBeforeEveryCallAndTheOthersOnlyAfterAFailure() throws IOException {
    Outcome outcome =
        Outcome.of(
            folder,
            "--limit",
            "3",
            "--outage-rate",
            "0",
            "--arms",
            String.join(",", WorkflowArms.NAMES));

    for (String arm : List.of("plan-review", "plan-review-arg")) {
      assertThat(outcome.figure(arm, "repair_calls"))
          .isGreaterThanOrEqualTo(outcome.figure(arm, "steps"))
          .isPositive();
    }
    for (String arm : List.of("plan-keep", "plan-tiered-wm-sar")) {
      assertThat(outcome.figure(arm, "solved")).isEqualTo(3);
      assertThat(outcome.figure(arm, "repair_calls")).isLessThan(outcome.figure(arm, "steps") / 3);
    }
  }

  @Test
  void theAuditReproducesEachRunThroughItsOutagesAndFindsInterruptions() throws IOException {
    Path file = folder.resolve("audit.json");
    StringWriter out = new StringWriter();

    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(new StringWriter()))
            .execute(
                "audit",
                "--limit",
                "12",
                "--outage-rate",
                "0.2",
                "--arms",
                "plan-review",
                "--json",
                file.toString());

    JsonNode arm = new ObjectMapper().readTree(file.toFile()).requiredAt("/arms/plan-review");
    assertThat(exit).isZero();
    assertThat(out.toString()).contains("SIMULATED", "plan-review", "interrupted");
    assertThat(arm.required("interrupted").asInt()).isPositive();
    assertThat(arm.required("undecided").asInt()).isZero();
  }
}
