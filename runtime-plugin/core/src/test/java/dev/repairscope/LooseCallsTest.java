package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stray key, or prose after the arguments, is left out only where the tool has no effect. */
class LooseCallsTest {
  private static final String STRAY = "{\"weeks\":2,\"verbose\":true}";
  private static final String PROSE = "{\"weeks\":2} Sorry, I meant twelve.";

  @InEveryMode
  void aReadRunsWithoutThemAndCostsNoModelCall(Mode mode) {
    Rig rig = new Rig(mode, "tools: {history: {effect: read}}");
    FakeTool byName = rig.tool("search", "weeks:number");
    FakeTool declared = rig.tool("history", "weeks:number");
    rig.agent.calls("search", STRAY).calls("history", PROSE);

    rig.ask("Go");

    assertThat(byName.runs).containsExactly("{\"weeks\":2}");
    assertThat(declared.runs).containsExactly("{\"weeks\":2}");
    assertThat(rig.repairCalls()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{effect: write}", "{effect: idempotent}"})
  void aStrayKeyOnAnythingElseGoesBackThoughARepairWouldDropIt(String entry) {
    Rig rig = new Rig("tools: {deleteOlderThan: " + entry + "}");
    FakeTool delete = rig.tool("deleteOlderThan", "weeks:number");
    rig.agent.calls("deleteOlderThan", STRAY);
    rig.repairer.calls("deleteOlderThan", "{\"weeks\":2}");

    rig.ask("Go");

    assertThat(delete.runs).isEmpty();
    assertThat(rig.told()).contains("verbose is not declared");
  }

  @InEveryMode
  void anExecutorsWriteRunsWithoutAFillerButNotWithoutANullThatMayDelete(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {max-tier: keep}");
    FakeTool update = rig.tool("update", "title?");
    rig.agent.calls("update", "{``:``}").calls("update", "{`assignee`:null}");

    rig.ask("Go");

    assertThat(update.runs).containsExactly("{}");
    assertThat(rig.told()).contains("assignee is not declared");
  }

  @Test
  void aRepairMayRenameAStrayKey() {
    Rig rig = new Rig(null);
    FakeTool delete = rig.tool("deleteOlderThan", "weeks:number", "dryRun?:boolean");
    rig.agent.calls("deleteOlderThan", "{`weeks`:2,`preview`:true}");
    rig.repairer.calls("deleteOlderThan", "{`weeks`:2,`dryRun`:true}");

    rig.ask("Go");

    assertThat(delete.runs).containsExactly("{\"weeks\":2,\"dryRun\":true}");
  }

  @InEveryMode
  void proseAfterAWriteGoesBackAndNoModelMendsIt(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {max-tier: full}");
    FakeTool delete = rig.tool("deleteOlderThan", "weeks:number");
    rig.agent.calls("deleteOlderThan", PROSE);

    rig.ask("Go");

    assertThat(delete.runs).isEmpty();
    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.told()).contains("Text follows the arguments");
    rig.assertMemoryIsValid();
  }

  @Test
  void aToolThatIsDeclaredAWriteIsNoReadWhateverItsName() {
    Rig rig = new Rig("tools: {search: {effect: write, max-tier: keep}}");
    FakeTool search = rig.tool("search", "weeks:number");
    rig.agent.calls("search", STRAY).calls("search", PROSE);

    rig.ask("Go");

    assertThat(search.runs).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"check", "normalize"})
  void withASwitchOffAReadGetsTheKeyAsItWasSent(String key) {
    Rig rig = new Rig("defaults: {" + key + ": false}");
    FakeTool search = rig.tool("search", "weeks:number");
    rig.agent.calls("search", STRAY);

    rig.ask("Go");

    assertThat(search.runs).containsExactly(STRAY);
  }
}
