package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
  private static final String CLEAN =
      """
      version: 1
      steps:
        - call: getOrder
          args: {orderId: "007"}
          as: order
        - if: order.total > 0
          call: ship
          args:
            orderId: ${order.id}
      answer: Sent ${order.id}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileAsWindowsSavesItReadsLikeACleanOne(String charset, @TempDir Path folder)
      throws IOException {
    Path file =
        Files.write(
            folder.resolve("w.yaml"),
            ("\uFEFF\n" + CLEAN).replace("\n", "  \r\n\r\n").getBytes(charset));

    assertThat(Workflow.load(file).toJson()).isEqualTo(Workflow.parse(CLEAN).toJson());
  }

  @Test
  void otherSpellingsAndTabbedJsonReadAlike() {
    String clean = Workflow.parse(CLEAN).toJson();
    String typed =
        CLEAN
            .replace("call:", "Tool:")
            .replace("args:", "arguments:")
            .replace("as:", "id:")
            .replace("\"007\"", "007")
            .replace("if: order.total > 0", "when: ${order.total > 0}");

    assertThat(Workflow.parse(typed).toJson()).isEqualTo(clean);
    assertThat(Workflow.parse(clean.replace("  ", "\t")).toJson()).isEqualTo(clean);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      version: 1          | version: 2           | workflow:1: version is "2"
      - if:               | - iff:               | workflow:6: unknown key "iff"
      order.total > 0     | order.total >        | workflow:6: "order.total >" is no valid CEL
      order.total > 0     | exec('rm')           | undeclared reference to 'exec'
      if: order.total > 0 | if:                  | needs a value for "if"
      as: order           | as: my-order         | workflow:5: "my-order" cannot name a value
      as: order           | as: orders           | workflow:6: no earlier step sets "order"; did you mean "orders"?
      "007"               | ${input.id}          | needs quotes around it
      Sent ${order.id}    | Sent ${order.id      | has a ${ without its }
      call: ship          | check: ship          | unknown key "args"
      orderId: ${         | parcel: ${           | workflow:6: ship:
      """)
  void aFaultIsNamedWithItsLine(String right, String wrong, String message) {
    Workflows workflows = new Rig("").workflows();

    assertThatThrownBy(
            () -> workflows.run("Ship", Workflow.parse(CLEAN.replace(right, wrong)), Map.of()))
        .isInstanceOf(WorkflowException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aMissingOrOversizedFileIsRefused(@TempDir Path folder) {
    assertThatThrownBy(() -> Workflow.load(folder.resolve("none.yaml")))
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> Workflow.parse("steps:\n" + "- check: true\n".repeat(1001)))
        .hasMessageContaining("limit of 1000");
  }
}
