package dev.repairscope.benchmarks.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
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
  void aModelThatDoesNotAnswerEndsTheRunAndLowersNoFigure() throws IOException {
    ScriptedModel down =
        new ScriptedModel()
            .replies(
                request -> {
                  throw new IllegalStateException("down");
                });

    try (Workspace workspace = new Workspace(servers(), folder)) {
      assertThatThrownBy(() -> Arm.with(down).get(1).play(named("other quotes"), workspace))
          .hasMessage("down");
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
    servers();
    git("init", "-q");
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

    try (McpClient client = gitServer()) {
      ask(scope, model, client);

      assertThat(client.listTools())
          .map(ToolSpecification::name)
          .containsExactlyInAnyOrderElementsOf(PolicyLoader.preset("mcp-git").tools().keySet());
    }

    assertThat(model.requests()).hasSize(4);
    assertThat(model.lastRequest().messages().toString())
        .containsSubsequence("did not resolve", "new file:   a.txt")
        .doesNotContain("index.lock");
  }

  @Test
  @SuppressWarnings("try") // McpClient.close is declared to throw anything
  void theRepairOfACommitMayNotStageTheWholeRepository() throws Exception {
    servers();
    git("init", "-q");
    git("commit", "-q", "--allow-empty", "-m", "Start");
    Files.writeString(folder.resolve(".env"), "secret");
    String repository = "`repo_path`:`%s`".formatted(folder);
    ScriptedModel model =
        new ScriptedModel()
            .calls("git_commit", "{" + repository + ",`message`:`Fix`}")
            .calls("git_add", "{" + repository + ",`files`:[`%s`]}".formatted(folder))
            .says("I cannot fix this.")
            .calls("git_status", "{" + repository + "}");
    Policy policy =
        Policy.parse("extends: mcp-git\ntools: {git_commit: {max-tier: full, may-call: git_add}}");

    try (McpClient client = gitServer()) {
      ask(RepairScope.builder().policy(policy).build(), model, client);
    }

    assertThat(model.requests().get(2).messages().toString()).contains("git_add may not write to");
    assertThat(model.lastRequest().messages().toString()).contains("Untracked files");
  }

  private McpClient gitServer() {
    return DefaultMcpClient.builder()
        .transport(StdioMcpTransport.builder().command(servers().git(folder)).build())
        .initializationTimeout(Duration.ofMinutes(2))
        .build();
  }

  private void git(String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of("git", "-c", "user.name=Test", "-c", "user.email=test@example.com"));
    command.addAll(List.of(arguments));
    assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
  }

  private static void ask(RepairScope scope, ScriptedModel model, McpClient client) {
    scope
        .aiServices(Arm.Assistant.class)
        .chatModel(model)
        .toolProvider(McpToolProvider.builder().mcpClients(client).build())
        .build()
        .chat("Go on");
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
