package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a repair may write. */
class ScopeTest {
  private static final String WRITE = "{`path`:`%s`,`content`:`x`}";

  private Rig rig;
  private FakeTool write;
  private FakeTool mkdir;

  private void files(Mode mode, String top, String settings) {
    rig =
        new Rig(
            mode,
            """
        %s
        tools:
          move: {resource: [source, destination]}
          write: {max-tier: full, may-call: '*', failures: {message: ENOENT, no-effect: true}, %s}
        """
                .formatted(top, settings));
    write = rig.tool("write", "path", "content");
    mkdir = rig.tool("create_directory", "path");
  }

  private void failToWrite(String path) {
    write.fails(new IllegalStateException("ENOENT"));
    rig.agent.calls("write", WRITE.formatted(path));
  }

  @InEveryMode
  void aFileThatTheAgentWroteIsSealedWhateverMayTouchSays(Mode mode) {
    files(mode, "", "may-touch: '**'");
    write.returns("ok");
    rig.agent.calls("write", "{`path`:`app.yaml`,`content`:`checked`}");
    failToWrite("test/app.yaml");
    rig.repairer.calls("write", WRITE.formatted("app.yaml"));

    rig.ask("Write both");

    assertThat(write.runs).hasSize(2);
    assertThat(rig.refusals().get(0)).contains("\"app.yaml\"", "sealed", "(policy:4)");
  }

  @ParameterizedTest
  @CsvSource({"agent, true", "timeout, true", "remedy, true", "nobody, false", "failed, false"})
  void theSealHoldsEveryWriteThatMayHaveHappened(String by, boolean sealed) {
    for (boolean laterTurn : List.of(false, true)) {
      rig =
          new Rig(
              """
          tools:
            build: {effect: read, failures: {message: stale, remedy: {call: save, arguments: {file: a.txt}}}}
            save: {failures: {message: busy, no-effect: true}}
            write: {max-tier: full, may-touch: '**', failures: {message: ENOENT, no-effect: true}}
          """);
      write = rig.tool("write", "path", "content");
      FakeTool save = rig.tool("save", "file");
      rig.tool("build").fails(new IllegalStateException("stale"));
      switch (by) {
        case "remedy" -> rig.agent.calls("build", "{}");
        case "nobody" -> rig.agent.calls("save", "{`file`:`b.txt`}");
        default -> rig.agent.calls("save", "{`file`:`a.txt`}");
      }
      if (by.equals("timeout") || by.equals("failed")) {
        save.fails(
            by.equals("timeout")
                ? new SocketTimeoutException()
                : new IllegalStateException("busy"));
      }
      if (laterTurn) {
        rig.ask("Save");
      }
      failToWrite("new/a.txt");
      rig.repairer.calls("write", WRITE.formatted("a.txt"));

      rig.ask("Write a.txt");

      // A history does not say that a failure had no effect.
      assertThat(write.runs)
          .as("later: " + laterTurn)
          .hasSize(sealed || (laterTurn && by.equals("failed")) ? 1 : 2);
    }
  }

  @ParameterizedTest
  @CsvSource({"frozen: []", "frozen: [path]"})
  void aRepairMayCreateTheMissingFolder(String settings) {
    files(Mode.SYNC, "", settings);
    failToWrite("src/test/X.java");
    rig.repairer.calls(
        call("create_directory", "{`path`:`src/test`}"),
        call("write", WRITE.formatted("src/test/X.java")));

    rig.ask("Write src/test/X.java");

    assertThat(rig.refusals()).isEmpty();
    assertThat(mkdir.runs).hasSize(1);
    assertThat(write.runs).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      create_directory | {`path`:`./src//test/`}                        | true
      create_directory | {`path`:`src/main`}                            | false
      create_directory | {`path`:`SRC/test`}                            | false
      create_directory | {`path`:`/src/test`}                           | false
      delete_directory | {`path`:`src/test`}                            | false
      move             | {`source`:`src`,`destination`:`docs/src`}      | false
      move             | {`source`:`docs/a`,`destination`:`docs/main`}  | true
      move             | {`source`:`docs/a`,`destination`:`docs/../a`}  | false
      move             | {`source`:`docs/a`,`destination`:`../docs/a`}  | false
      move             | {`source`:`docs/a`,`destination`:`docs/PROD/a`} | false
      move             | {`source`:`docs/keys`,`destination`:`docs/a`}  | false
      upload           | {`targetUri`:`s3://docs/a`}                    | false
      notify           | {`text`:`main`}                                | true
      """)
  void otherCallsStayWithinTheScope(String tool, String arguments, boolean runs) {
    files(Mode.SYNC, "protect: ['**/prod/**', docs/keys/root.pem]", "may-touch: 'docs/**'");
    rig.tool("delete_directory", "path");
    rig.tool("move", "source", "destination");
    rig.tool("upload", "targetUri");
    rig.tool("notify", "text");
    failToWrite("src/test/X.java");
    rig.repairer.calls(tool, arguments);

    rig.ask("Words: main SRC PROD docs a keys");

    assertThat(rig.tools().stream().mapToInt(each -> each.runs.size()).sum())
        .isEqualTo(runs ? 2 : 1);
    assertThat(rig.refusals().get(0).contains("may not write")).isEqualTo(!runs);
  }

  @Test
  void aResourceMayBeTheIdOfARecordAndAMisspeltOneClosesEverything() {
    for (String resource : List.of("id", "record")) {
      rig =
          new Rig(
              "tools: {update: {resource: %s, max-tier: arg, failures: {message: bad, no-effect: true}}}"
                  .formatted(resource));
      FakeTool update =
          rig.tool("update", "id", "state").fails(new IllegalArgumentException("bad"));
      rig.agent.calls("update", "{`id`:`T-1`,`state`:`shut`}");
      rig.repairer
          .calls("update", "{`id`:`T-2`,`state`:`shut`}")
          .calls("update", "{`id`:`T-1`,`state`:`closed`}");

      rig.ask("T-1 is closed, like T-2");

      assertThat(update.runs)
          .noneMatch(run -> run.contains("T-2"))
          .hasSize(resource.equals("id") ? 2 : 1);
    }
  }

  @Test
  void protectBindsRemediesAndFallbacksButNotTheAgent() {
    rig =
        new Rig(
            """
        protect: '**/.env'
        tools:
          start: {effect: read, failures: {message: 'needs (\\S+)', remedy: {call: copy, arguments: {path: '${match.1}'}}}}
          save: {effect: idempotent, fallback: copy, failures: {message: down, kind: transient, no-effect: true}}
        """);
    rig.tool("start").fails(new IllegalStateException("needs app/./.ENV"));
    FakeTool save = rig.tool("save", "path").alwaysFails(new ConnectException("down"));
    FakeTool copy = rig.tool("copy", "path");
    rig.agent.calls("start", "{}").calls("save", "{`path`:`.env`}");

    rig.ask("Start");

    assertThat(save.runs).hasSize(3);
    assertThat(copy.runs).isEmpty();
    assertThat(rig.refusals())
        .filteredOn(reason -> reason.endsWith("protected by \"**/.env\" (policy:1)"))
        .hasSize(2);
  }

  @Test
  void theSealIsCheckedAgainJustBeforeEachCall() {
    files(Mode.SYNC, "", "may-touch: '**'");
    FakeTool append = rig.tool("append", "path", "content");
    FakeTool remove = rig.tool("remove", "path");
    failToWrite("new/a.txt");
    rig.repairer.calls(
        call("append", WRITE.formatted("a.txt")), call("remove", "{`path`:`a.txt`}"));

    rig.ask("Write");

    assertThat(append.runs).hasSize(1);
    assertThat(remove.runs).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"a.txt, 1", "b.txt, 0"})
  void aModelCannotSteerARemedyOutOfTheScope(String path, int resets) {
    rig =
        new Rig(
            """
      tools:
        parse: {effect: read, failures: {message: damaged, remedy: {call: reset, arguments: {path: '${args.path}'}}}}
        write: {max-tier: full, failures: {message: ENOENT, no-effect: true}}
      """);
    write = rig.tool("write", "path", "content");
    rig.tool("parse", "path").fails(new IllegalStateException("damaged"));
    FakeTool reset = rig.tool("reset", "path");
    failToWrite("a.txt");
    rig.repairer.calls("parse", "{`path`:`" + path + "`}");

    rig.ask("Write a.txt, as in b.txt");

    assertThat(reset.runs).hasSize(resets);
  }

  @Test
  void aRemedyMayWriteToTheResourceOfACallThatAModelOnlyReshaped() {
    Rig rig =
        new Rig(
            """
      tools:
        create: {resource: name}
        note: {resource: name, failures: {message: missing, no-effect: true, remedy: {call: create, arguments: {name: '${args.name}'}}}}
      """);
    FakeTool note = rig.tool("note", "name").fails(new IllegalStateException("missing"));
    FakeTool create = rig.tool("create", "name");
    rig.agent.calls("note", "{`entity`:`Ann`}");
    rig.repairer.calls("note", "{`name`:`Ann`}");

    rig.ask("Note");

    assertThat(create.runs).hasSize(1);
    assertThat(note.runs).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"write_file", "move_file"})
  void theRemedyForAFolderWorksInEveryTurn(String tool) {
    rig = new Rig("extends: mcp-filesystem");
    boolean moves = tool.equals("move_file");
    FakeTool failing =
        moves ? rig.tool(tool, "source", "destination") : rig.tool(tool, "path", "content");
    rig.tool("get_file_info", "path");
    mkdir = rig.tool("create_directory", "path");

    for (String folder : List.of("out", "out/more", "out")) {
      String error = moves ? "rename '/home/a' -> '/home/%s/a'" : "open '/home/%s/a'";
      failing
          .fails(
              new IllegalStateException(
                  "ENOENT: no such file or directory, " + error.formatted(folder)))
          .returns("ok");
      rig.agent.calls(
          tool,
          (moves ? "{`source`:`old.txt`,`destination`:`%s`}" : WRITE).formatted(folder + "/a"));
      rig.ask("Go on");
    }

    assertThat(mkdir.runs).hasSize(3);
  }

  @Test
  void aMoveIntoAMissingFolderLeavesNoFileWithThatFoldersName() {
    rig = new Rig("extends: mcp-filesystem");
    FakeTool move =
        rig.tool("move_file", "source", "destination")
            .fails(
                new IllegalStateException(
                    "ENOENT: no such file or directory, rename '/home/a' -> '/home/archive/2026'"));
    rig.tool("get_file_info", "path");
    rig.tool("create_directory", "path");
    rig.agent.calls("move_file", "{`source`:`a`,`destination`:`archive/2026/`}");

    rig.ask("Archive it");

    assertThat(move.runs).hasSize(1);
    assertThat(rig.refusals().get(0)).contains("names a folder");
  }
}
