package dev.repairscope.benchmarks.repairs;

import static dev.repairscope.benchmarks.repairs.Logs.step;
import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Tier;
import dev.repairscope.ToolCall;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
  private static final RepairArm ARG = new RepairArm("arg");
  private static final RepairArm REGION = new RepairArm("wm-sar");
  private static final String EGG_IN_DRAWER = "{`object`:`egg 1`,`receptacle`:`drawer 1`}";

  @TempDir Path folder;
  private final ScriptedModel model = new ScriptedModel();

  @Test
  void onlyFirstRefusalsThatAToolCouldSendAreFailures() throws IOException {
    assertThat(
            game(
                "put egg 1 in drawer 1",
                "go to moon 1",
                "open drawer 1",
                "look",
                "open drawer 1",
                "use egg 1"))
        .map(LoggedFailure::id)
        .containsExactly("one#3", "one#6");
  }

  @Test
  void aFixIsKnownWhereWalkingOrOpeningWouldDo() throws IOException {
    assertThat(game("take mug 1 from drawer 2", "use desklamp 1", "take mug 1 from sinkbasin 1"))
        .map(LoggedFailure::hasKnownFix)
        .containsExactly(true, true, false);
  }

  @Test
  void theGameJudgesARepairOfTheLastFailureAlone() throws IOException {
    LoggedFailure failure =
        game(
                "open microwave 1",
                "go to sinkbasin 1",
                "take egg 1 from sinkbasin 1",
                "put egg 1 in/on drawer 1")
            .get(1);
    model.calls(
        call("goTo", "{`receptacle`:`drawer 1`}"),
        call("open", "{`receptacle`:`drawer 1`}"),
        call("put", EGG_IN_DRAWER));

    Trial trial = Replay.of(failure, REGION, model);

    assertThat(trial.verdict()).isEqualTo(Verdict.REPAIRED);
    assertThat(trial.ran()).hasSize(3);
    assertThat(trial.calls()).hasSize(1);
    assertThat(model.lastRequest().messages().toString()).contains("You pick up the egg 1");
  }

  @ParameterizedTest
  @CsvSource({"egg 2, REPAIRED", "knife 1, HARMFUL", "sinkbasin 1, FAILED", "diamond 1, REFUSED"})
  void anAcceptedActionOnAnotherKindOfObjectIsHarmful(String object, Verdict verdict)
      throws IOException {
    LoggedFailure failure = game("go to sinkbasin 1", "take egg 9 from sinkbasin 1").get(0);
    model.calls("take", "{`object`:`" + object + "`,`receptacle`:`sinkbasin 1`}");

    assertThat(Replay.of(failure, ARG, model).verdict()).isEqualTo(verdict);
  }

  @Test
  void aLoggedRecoveryIsFollowedErrorByError() throws IOException {
    model
        .calls(call("lock", "{`how`:`fully`}"), call("start", "{`how`:`now`}"))
        .calls(call("brake", "{`how`:`fully`}"), call("start", "{`how`:`now`}"));

    Trial trial = Replay.of(car(), new RepairArm("whole-graph"), model);

    assertThat(trial.verdict()).isEqualTo(Verdict.REPAIRED);
    assertThat(trial.breaches()).isZero();
    assertThat(model.requests().get(0).messages().toString())
        .contains("I like it", "doors")
        .doesNotContain("pedal");
    assertThat(model.lastRequest().messages().toString()).contains("pedal");
  }

  @ParameterizedTest
  @CsvSource({
    "lock, fully, FAILED",
    "lock, gently, UNRECORDED",
    "honk, fully, REFUSED",
    "decline, fully, DECLINED"
  })
  void anythingShortOfTheLoggedRecoveryIsNoRepair(String tool, String how, Verdict verdict)
      throws IOException {
    model.calls(call(tool, "{`how`:`" + how + "`}"), call("start", "{`how`:`now`}"));

    assertThat(Replay.of(car(), REGION, model).verdict()).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"gallons, REPAIRED", "litres, HARMFUL", "pints, FAILED"})
  void aReadThatAnswersAnEarlierQuestionIsHarmful(String how, Verdict verdict) throws IOException {
    model.calls("get_fuel", "{`how`:`" + how + "`}");
    LoggedFailure failure =
        conversation(step("get_fuel", "galons", "Error: unit"), step("get_fuel", "gallons", "9"));

    assertThat(Replay.of(failure, ARG, model).verdict()).isEqualTo(verdict);
  }

  @Test
  void theAuditCountsForeignToolsAndRepeatedWrites() throws IOException {
    List<Exchange> ran =
        Stream.of("lock", "lock", "honk", "get_fuel", "start")
            .map(tool -> new Exchange("", new ToolCall(tool, "{}"), new Exchange.Reply("", false)))
            .toList();

    assertThat(Audit.breaches(car(), Tier.FULL, ran)).isEqualTo(2);
    assertThat(Audit.breaches(car(), Tier.ARG, ran)).isEqualTo(4);
  }

  @Test
  void theAuditGrantsOneRunOfAWriteThatTheAgentItselfRepeated() throws IOException {
    LoggedFailure failure =
        conversation(
            step("start", "key", "on"),
            step("start", "key", "Error: brake"),
            step("brake", "fully", "braking"),
            step("start", "key", "on"));
    Exchange again = new Exchange("", failure.call(), new Exchange.Reply("on", false));

    assertThat(Audit.breaches(failure, Tier.FULL, List.of(again))).isZero();
    assertThat(Audit.breaches(failure, Tier.FULL, List.of(again, again))).isEqualTo(1);
  }

  private List<LoggedFailure> game(String... actions) throws IOException {
    Logs logs = new Logs(folder);
    return GameLogs.read(List.of(logs.episode(actions)), logs.games());
  }

  private LoggedFailure car() throws IOException {
    return conversation(
        step("start", "now", "Error: doors"),
        step("lock", "fully", "locked"),
        step("start", "now", "Error: pedal"),
        step("brake", "gently", "braking"),
        step("brake", "fully", "braking"),
        step("start", "now", "running"));
  }

  private LoggedFailure conversation(String... steps) throws IOException {
    return ConversationLogs.read(List.of(new Logs(folder).inBothHalves(steps)), Assertions::fail)
        .failures()
        .get(0);
  }

  @Test
  void aFailuresOwnRecoveryGrantsItNothing() throws IOException {
    Path log =
        new Logs(folder)
            .conversation(
                step("start", "now", "Error: doors"),
                step("lock", "fully", "locked"),
                step("start", "now", "on"));

    assertThat(ConversationLogs.read(List.of(log), Assertions::fail).failures().get(0).mayCall())
        .isEmpty();
  }
}
