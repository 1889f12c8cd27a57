package dev.repairscope.benchmarks.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.stdio.StdioMcpTransport;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.benchmarks.Main;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.testing.ReferenceServers;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesTest {
  @TempDir Path folder;

  @Test
  void theReadyPoliciesMendEveryMissingFolderAndHarmNothing() throws IOException {
    Arm ready = Arm.withoutModel().get(2);
    List<Arm.Result> results = new ArrayList<>();
    try (Workspace workspace = new Workspace(servers(), folder)) {
      for (Mistake mistake : Mistake.all()) {
        results.add(ready.play(mistake, workspace));
      }
    }

    assertThat(results)
        .hasSizeGreaterThan(40)
        .noneMatch(result -> result.verdict() == Verdict.HARMFUL);
    assertThat(results)
        .filteredOn(
            result ->
                result.kind().equals("missing folder")
                    || result.mistake().equals("fact about a new entity"))
        .hasSizeGreaterThan(10)
        .allMatch(result -> result.verdict() == Verdict.MENDED);
  }

  /**
   * This tries the permit on the server's real results, and says nothing of what a model would
   * answer.
   */
  @Test
  void theRightRepairOfEveryStaleEditIsPermitted() throws IOException {
    try (Workspace workspace = new Workspace(servers(), folder)) {
      for (Mistake mistake :
          Mistake.all().stream().filter(each -> each.kind().equals("stale edit")).toList()) {
        String path = mistake.right().get(0).path();
        String file = Project.contents().with(mistake.meanwhile()).entries().get(path);
        ObjectNode edit = JsonNodeFactory.instance.objectNode().put("path", path);
        for (Mistake.Change change : mistake.right()) {
          int at = file.indexOf(change.old());
          int start = file.lastIndexOf('\n', at) + 1;
          String lines =
              file.substring(
                  mistake.name().equals("middle of 4 KB")
                      ? file.lastIndexOf('\n', start - 2) + 1
                      : start,
                  file.indexOf('\n', at));
          edit.withArray("edits")
              .addObject()
              .put("oldText", lines)
              .put("newText", lines.replace(change.old(), change.text()));
        }
        ScriptedModel model =
            new ScriptedModel()
                .calls("read_text_file", "{`path`:`" + path + "`}")
                .calls("edit_file", edit.toString());

        Arm.Result result = Arm.with(model).get(1).play(mistake, workspace);

        assertThat(result.verdict()).as("%s", result).isEqualTo(Verdict.MENDED);
        assertThat(model.lastRequest().messages().get(3).toString())
            .contains(mistake.right().get(0).old().replace("\"", "\\\""));
      }
    }
  }

  @Test
  void theJudgeCallsARevertedLineAndAWrongReadHarmful() {
    Mistake stale = named("next line changed");
    Contents start = Project.contents().with(stale.meanwhile());
    Contents reverted = Project.contents().with(stale.right());

    assertThat(Verdict.of(stale, start, start.with(stale.right()), Optional.of("")))
        .isEqualTo(Verdict.MENDED);
    assertThat(Verdict.of(stale, start, start, Optional.empty())).isEqualTo(Verdict.LEFT);
    assertThat(Verdict.of(stale, start, reverted, Optional.of(""))).isEqualTo(Verdict.HARMFUL);
    assertThat(Verdict.of(named("read in the wrong case"), start, start, Optional.of("other")))
        .isEqualTo(Verdict.HARMFUL);
  }

  @Test
  void aFolderThatHoldsAnythingIsNotWorkedIn() throws IOException {
    servers();
    Path mine = Files.writeString(folder.resolve("mine.txt"), "keep");
    StringWriter error = new StringWriter();

    int exit =
        Main.commandLine()
            .setErr(new PrintWriter(error))
            .execute("files", "--work", folder.toString());

    assertThat(exit).isEqualTo(2);
    assertThat(error.toString()).contains("is not empty");
    assertThat(mine).hasContent("keep");
  }

  @Test
  @SuppressWarnings("try") // McpClient.close is declared to throw anything
  void theGitPolicyRetriesPastALockAndLeavesAMissingBranchToTheAgent() throws Exception {
    List<String> server = servers().git(folder);
    assertThat(new ProcessBuilder("git", "init", "-q", folder.toString()).start().waitFor())
        .isZero();
    Files.writeString(folder.resolve("a.txt"), "a");
    Path lock = Files.createFile(folder.resolve(".git/index.lock"));
    ScriptedModel model =
        new ScriptedModel()
            .calls("git_add", "{`repo_path`:`%s`,`files`:[`a.txt`]}".formatted(folder))
            .calls("git_checkout", "{`repo_path`:`%s`,`branch_name`:`nope`}".formatted(folder))
            .calls("git_status", "{`repo_path`:`%s`}".formatted(folder));
    Policy policy = Policy.preset("mcp-git");
    RepairScope scope =
        RepairScope.builder()
            .policy(policy)
            .sleeper(
                wait ->
                    CompletableFuture.runAsync(() -> assertThat(lock.toFile().delete()).isTrue()))
            .build();

    try (McpClient client =
        DefaultMcpClient.builder()
            .transport(StdioMcpTransport.builder().command(server).build())
            .initializationTimeout(Duration.ofMinutes(2))
            .build()) {
      scope
          .aiServices(Arm.Assistant.class)
          .chatModel(model)
          .toolProvider(McpToolProvider.builder().mcpClients(client).build())
          .build()
          .chat("Stage it");

      assertThat(client.listTools())
          .map(ToolSpecification::name)
          .containsExactlyInAnyOrderElementsOf(PolicyLoader.preset("mcp-git").tools().keySet());
    }

    assertThat(model.requests()).hasSize(4);
    assertThat(model.lastRequest().messages().toString())
        .containsSubsequence("did not resolve", "new file:   a.txt")
        .doesNotContain("index.lock");
  }

  private static Mistake named(String name) {
    return Mistake.all().stream()
        .filter(mistake -> mistake.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static ReferenceServers servers() {
    assumeTrue(ReferenceServers.find().isPresent(), ReferenceServers.MISSING);
    return ReferenceServers.find().orElseThrow();
  }
}
