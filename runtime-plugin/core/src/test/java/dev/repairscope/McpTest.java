package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.McpClient;
import dev.repairscope.RepairEvent.Failed;
import dev.repairscope.RepairEvent.Started;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class McpTest {
  /** Enough attempts that a slow machine cannot time all of them out. */
  private static final String TRUSTING =
      "defaults: {trust-hints: true, keep: {attempts: 30, max-wait: 1s}}\n";

  private static McpClient client;

  @BeforeAll
  static void startServer() {
    client = connect(Duration.ofMillis(200));
  }

  private static McpClient connect(Duration timeout) {
    return McpTestServer.clientOf(McpTestServer.class)
        .toolExecutionTimeout(timeout)
        .autoHealthCheck(false)
        .build();
  }

  @AfterAll
  static void stopServer() throws Exception {
    client.close();
  }

  private static Rig run(Mode mode, String policy, String tool) {
    return run(client, mode, policy, tool);
  }

  private static Rig run(McpClient client, Mode mode, String policy, String tool) {
    Rig rig =
        new Rig(mode, policy)
            .with(
                service ->
                    service.toolProvider(McpToolProvider.builder().mcpClients(client).build()));
    rig.agent.calls(tool, "{`noteId`:`" + UUID.randomUUID() + "`,}");
    rig.ask("Go");
    return rig;
  }

  private static void assertRanOnceWithAnUnknownOutcome(Rig rig) {
    assertThat(rig.events(Started.class)).isEmpty();
    assertThat(rig.results().get(0).isError()).isTrue();
    assertThat(rig.told()).contains("timeout", "outcome is unknown");
  }

  @ParameterizedTest
  @EnumSource(names = {"SYNC", "STREAM", "FUTURE", "PUBLISHER"})
  void aTimeoutDressedAsSuccessIsRetriedOnATrustedRead(Mode mode) {
    Rig rig = run(mode, TRUSTING, "slow_read");

    assertThat(rig.events(Failed.class))
        .extracting(Failed::kind)
        .containsOnly(FailureKind.TRANSIENT);
    assertThat(rig.told()).isEqualTo("the note");
    assertThat(rig.repairCalls()).isZero();
  }

  @Test
  void aWriteThatTimesOutIsNotRetried() {
    assertRanOnceWithAnUnknownOutcome(run(Mode.SYNC, TRUSTING, "slow_write"));
  }

  @Test
  void aServerThatDiesInACallLeavesTheOutcomeUnknown() throws Exception {
    McpClient doomed = connect(Duration.ofMinutes(2));
    try {
      Rig rig = run(doomed, Mode.SYNC, TRUSTING, "crash");

      assertThat(rig.events(Failed.class))
          .extracting(Failed::kind)
          .containsExactly(FailureKind.TRANSIENT);
      assertThat(rig.report().unknownOutcomes()).hasSize(1);
    } finally {
      doomed.close();
    }
  }

  @Test
  void hintsCountOnlyWhenTrusted() {
    Rig rig = run(Mode.SYNC, null, "slow_read");

    // The hint lets the agent resend it, but grants no retry.
    assertThat(rig.events(RepairEvent.Started.class)).isEmpty();
    assertThat(rig.told()).contains("timeout").doesNotContain("unknown");
  }

  @Test
  void aResultRuleMatchesAnErrorResult() {
    Rig rig =
        run(
            Mode.SYNC,
            TRUSTING
                + "tools: {open: {effect: idempotent, failures: [{result: busy, kind: transient}]}}",
            "open");

    assertThat(rig.told()).isEqualTo("opened");
  }
}
