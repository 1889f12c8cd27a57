package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
  private final Disk disk = new Disk();
  private final Workflows workflows = Workflows.builder(RepairScope.defaults()).tools(disk).build();

  private WorkflowResult run(String workflow) {
    return workflows.run("Edit the files", Workflow.parse(workflow), Map.of());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1]",
        "[]",
        "{ \"b\": 1e2,\n  \"a\": \"\\u00e9\" }\n",
        "1.10",
        "null",
        "\"a\"",
        " true ",
        "",
        "${r}",
        "[\"x\"]"
      })
  void aFileIsCopiedAsItIsWhateverItLooksLike(String content) {
    disk.files.put("a", content);

    WorkflowResult result =
        run(
            """
        steps:
        - {call: readFile, args: {path: a}, as: r}
        - set: {kept: "${[r][0]}"}
        - {call: writeFile, args: {path: whole, content: "${kept}"}}
        - {call: writeFile, args: {path: within, content: "<${r}>"}}
        - {call: writeFile, args: {path: joined, content: "${r + '!'}"}}
        """);

    assertThat(disk.files)
        .isEqualTo(
            Map.of(
                "a",
                content,
                "whole",
                content,
                "within",
                "<" + content + ">",
                "joined",
                content + "!"));
    assertThat(Recording.fromJson(result.recording().toJson()).replay()).hasSize(4);
  }

  @Test
  void aTextThatIsJsonHasFieldsAndCanBeEdited() {
    disk.files.put("package.json", "{\n  \"version\": \"1.0\",\n  \"more\": \"[7]\"\n}\n");

    WorkflowResult result =
        run(
            """
        steps:
        - {call: readFile, args: {path: package.json}, as: r}
        - {call: writeFile, args: {path: package.json, content: "${r.replace(r.version, '1.1')}"}}
        answer: ${json(r.more)[0]}
        """);

    assertThat(result.answer()).isEqualTo("7");
    assertThat(disk.files)
        .containsEntry("package.json", "{\n  \"version\": \"1.1\",\n  \"more\": \"[7]\"\n}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"12e345", "1e3", "1.50E+3", "1e0003", "1.10", "yes", "007", "0.0000001"})
  void aConstantWithoutQuotesIsTextWhereTheToolTakesText(String constant) {
    WorkflowResult result =
        run("steps: {call: writeFile, args: {path: a, content: " + constant + "}}");
    assertThat(Recording.fromJson(result.recording().toJson()).replay()).hasSize(1);
    assertThat(disk.files).containsEntry("a", constant);

    disk.files.clear();
    run(result.workflow().toJson());
    assertThat(disk.files).containsEntry("a", constant);
  }

  @Test
  void aPlanInJsonKeepsWhatYamlWouldChange() {
    ScriptedModel model = new ScriptedModel();
    model.says(
        "```json\r\n{\"steps\":[{\"call\":\"writeFile\",\"args\":{\"path\":\"a\\/b\",\"content\":\"x\u0085```\u0085\u007f\"}}]}\r\n```");

    Workflows.builder(RepairScope.defaults()).chatModel(model).tools(disk).build().run("Write");

    assertThat(disk.files).containsEntry("a/b", "x\u0085```\u0085\u007f");
  }

  @Test
  void aFileInJsonIsReadAsJsonAndABlockAsYamlHasIt() {
    run(
        "{\"steps\":[{\"call\":\"writeFile\",\"args\":{\"path\":\"a\\/b\",\"content\":\"x\u0085\u007f\"}}]}");
    run("steps:\n- call: writeFile\n  args:\n    path: c\n    content: |+\n      x\n\n");

    assertThat(disk.files).isEqualTo(Map.of("a/b", "x\u0085\u007f", "c", "x\n\n"));
  }

  @Test
  void aFileIsCreatedIfItIsAbsent() {
    String workflow =
        """
        steps:
        - call: readFile
          args: {path: notes}
          as: notes
          on-error:
          - check: error.contains('No such file')
          - {call: writeFile, args: {path: notes, content: new}}
          - set: {notes: new}
        answer: It says ${notes}
        """;

    WorkflowResult first = run(workflow);

    assertThat(first.answer()).isEqualTo("It says new");
    assertThat(first.recording().replay()).hasSize(2);
    assertThat(run(workflow).answer()).isEqualTo("It says new");
    assertThat(disk.writes).containsExactly("notes");
  }
}
