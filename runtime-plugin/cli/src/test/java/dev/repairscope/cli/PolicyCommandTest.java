package dev.repairscope.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyCommandTest {
  @TempDir Path folder;

  @Test
  void checkPrintsTheResolvedPolicyWithTheOriginOfEachValue() throws IOException {
    String file = write("extends: cautious\ntools:\n  pay: {maxTier: KEEP, timeout: PT2S}");

    Invocation check = Invocation.of("policy", "check", file);

    assertThat(check.exit()).isZero();
    assertThat(check.err()).isEmpty();
    assertThat(check.out())
        .containsPattern("max-tier: keep +# .*repair.yaml:3\n")
        .containsPattern("timeout: 2s +# .*repair.yaml:3\n")
        .containsPattern("repair-calls: 2 +# preset cautious:")
        .containsPattern("backoff: 200ms +# preset balanced:");
  }

  @Test
  void aBadOrMissingPolicyGivesOneLineAndAFailingExit() throws IOException {
    String file = write("tools:\n  pay:\n    max-teir: keep");

    for (Invocation bad :
        new Invocation[] {
          Invocation.of("policy", "check", file), Invocation.of("policy", "explain", file, "pay")
        }) {
      assertThat(bad.exit()).isEqualTo(1);
      assertThat(bad.out()).isEmpty();
      assertThat(bad.err()).startsWith(file + ":3: ").contains("\"max-tier\"?").hasLineCount(1);
    }
    assertThat(Invocation.of("policy", "check", "absent.yaml").err())
        .startsWith("absent.yaml: no such file");
    assertThat(Invocation.of("policy", "explain", file).exit()).isEqualTo(2);
  }

  @Test
  void aWarningFailsOnlyAStrictCheck() throws IOException {
    String file = write("tools: {pya: {effect: write}}");

    Invocation check = Invocation.of("policy", "check", file, "--tools", "pay, refund");

    assertThat(check.exit()).isZero();
    assertThat(check.err()).startsWith("warning: " + file + ":1: ").contains("mean \"pay\"?");
    assertThat(Invocation.of("policy", "check", file, "--tools=pay", "--strict").exit()).isOne();
    assertThat(Invocation.of("policy", "check", "thorough", "--strict").exit()).isZero();
  }

  @Test
  void explainNamesTheLineBehindEachStatement() throws IOException {
    String file =
        write(
            """
            tools:
              start*:
                timeout: 5s
              startEngine:
                effect: write
                max-tier: full
                frozen: vehicleId
                may-call: pressBrake
                failures:
                  - {result: ^Brake, no-effect: true, remedy: pressBrake}
                  - {exception: Stalled, remedy: choke}
            """);

    assertThat(explain(file, "startEngine"))
        .contains(
            "It times out after 5s. [" + file + ":3]",
            "It is a write: every run may add an effect. [" + file + ":5]",
            "as far as FULL. [" + file + ":6]",
            "No repair may change vehicleId. [" + file + ":7]",
            "and pressBrake. [" + file + ":8]",
            "of kind state, and had no effect. [" + file + ":10]",
            "Its remedy runs pressBrake()",
            "choke(), never runs, as this is a write and the rule lacks no-effect");
  }

  @Test
  void withoutMaxTierTheEffectDecidesWhatIsExplained() throws IOException {
    String file = write("tools: {get*: {effect: read}}");

    assertThat(explain(file, "getUser")).contains("It is a read", "FULL: a model gets 1 attempt");
    assertThat(explain(file, "pay"))
        .contains("treated as a write", "the faulty arguments alone", "FULL: never");
    assertThat(Invocation.of("policy", "explain", file, "getPaid", "--annotated", "write").out())
        .contains("may add an effect. [its annotation]", "FULL: never");
  }

  @Test
  void explainNamesTheStatusesOfARule() throws IOException {
    String file = write("tools: {pay: {failures: [{status: [409, 423], kind: transient}]}}");

    assertThat(explain(file, "pay"))
        .contains("An error with HTTP status 409 or 423 is a failure of kind transient");
  }

  @Test
  void explainSaysWhatClosesATier() throws IOException {
    String file = write("mode: observe\nbudget: {repair-calls: 0}\ntools: {pay: {max-tier: none}}");

    assertThat(explain(file, "pay"))
        .contains("only recorded", "Nothing is repaired", "KEEP: never")
        .doesNotContain("a model gets");
    assertThat(explain(file, "pya"))
        .contains("did you mean \"pay\"?", "ARG: never by a model, as repair-calls is 0");
  }

  @Test
  void schemaPrintsTheShippedFile() {
    Path shipped = Path.of(System.getProperty("repairscope.root"), "policies/policy.schema.json");

    assertThat(shipped).hasContent(Invocation.of("policy", "schema").out());
  }

  private static String explain(String file, String tool) {
    return Invocation.of("policy", "explain", file, tool).out();
  }

  private String write(String yaml) throws IOException {
    return Files.writeString(folder.resolve("repair.yaml"), yaml).toString();
  }

  @Test
  void explainSaysWhereARepairMayWrite() throws IOException {
    String file =
        write(
            "extends: mcp-filesystem\nprotect: '**/.env'\ntools: {move_file: {may-touch: 'src/**'}}");

    assertThat(explain(file, "move_file"))
        .contains(
            "named by source, destination. [preset mcp-filesystem:",
            "write to src/**, unless the conversation has written there. [" + file + ":3]",
            "writes to **/.env. [" + file + ":2]");
  }
}
