package dev.repairscope.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A patch is bound by the same scope and seal as any other repair. */
class ResourceTest {
  private static final String APPEND =
      "{`call`:`appendFile`,`args`:{`path`:`src/log`,`content`:`x`}}";

  @ParameterizedTest
  @CsvSource({"src/log, COMPLETED", "src/app, sealed", "etc/app, may-touch", "src/.env, protected"})
  void aPatchWritesOnlyWhereThePolicyLetsIt(String path, String ending) {
    Disk disk = new Disk();
    ScriptedModel model =
        new ScriptedModel()
            .says(
                ScriptedModel.json(
                    Rig.replace(
                        2,
                        "{`call`:`writeFile`,`args`:{`path`:`" + path + "`,`content`:`x`}}",
                        APPEND)));
    Policy policy =
        Policy.parse(
            """
        protect: ['**/.env']
        workflow: {drafts: 1}
        defaults: {grounded: false}
        tools:
          appendFile: {effect: write, atomic: true, max-tier: full, may-call: [writeFile], may-touch: ['src/**']}
        """);

    WorkflowResult result =
        Workflows.builder(RepairScope.builder().policy(policy).build())
            .chatModel(model)
            .tools(disk)
            .build()
            .run(
                "Log it",
                Workflow.parse(
                    Rig.steps(
                        "{`call`:`writeFile`,`args`:{`path`:`src/app`,`content`:`x`}}", APPEND)),
                Map.of());

    assertThat(result.toString()).contains(ending);
    assertThat(disk.writes)
        .isEqualTo(
            ending.equals("COMPLETED")
                ? List.of("src/app", "src/log", "src/log")
                : List.of("src/app"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatASavedWorkflowWroteIsSealedInLaterTurns(boolean hasRun, @TempDir Path folder)
      throws IOException {
    Disk files = new Disk();
    files.files.put("VERSION", "1");
    DropIn agent =
        new DropIn(folder, files)
            .saving(
                "release.yaml", "steps: {call: writeFile, args: {path: VERSION, content: checked}}")
            .under(
                "tools: {appendFile: {max-tier: full, may-touch: '**', full: {attempts: 1}, failures: {message: No such, no-effect: true}}}");
    DropIn.Turns turns = agent.conversation(DropIn.Mode.BLOCKING);
    if (hasRun) {
      agent.model.calls("release", "{}").says("Released");
      turns.chat("alice", "Release");
    }
    agent
        .model
        .calls("appendFile", "{`path`:`test/VERSION`,`content`:`x`}")
        .calls("appendFile", "{`path`:`VERSION`,`content`:`x`}");

    turns.chat("alice", "Go on");

    assertThat(files.files).containsEntry("VERSION", hasRun ? "checked" : "1x");
  }
}
