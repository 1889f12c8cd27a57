package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static dev.repairscope.testing.ScriptedModel.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.exception.HttpException;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.RepairEvent.Repaired;
import dev.repairscope.RepairEvent.Started;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Which rung a failure starts at, how it climbs, and where budgets stop it. */
class LadderTest {
  private static final String CAR =
      """
      tools:
        start:
          failures:
            - result: ^Brake not pressed
              no-effect: true
              remedy: [{call: brake, arguments: {position: 1}}]
            - result: ^Door (?<door>\\w+) is open
              no-effect: true
              remedy: [{call: shut, arguments: {door: "${match.door}", car: "${args.car}"}}]
      """;

  @Test
  void theMostAttemptsThatAPolicyAllowsDoNotOverflowTheStack() {
    Rig rig = new Rig("defaults: {effect: read, keep: {attempts: 1000, backoff: 0ms}}");
    FakeTool get = rig.tool("get").alwaysFails(new ConnectException());
    rig.agent.calls("get", "{}");

    rig.ask("Get");

    assertThat(get.runs).hasSize(1_001);
  }

  @InEveryMode
  void aReadClimbsFromKeepThroughArgToFull(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {effect: read}");
    rig.tool("list").returns("orders: A-100").returns("orders: A-200");
    rig.tool("weather").returns("sunny");
    FakeTool get =
        rig.tool("get", "id")
            .fails(new ConnectException())
            .fails(new IllegalArgumentException("bad id"))
            .fails(new NoSuchElementException("gone"))
            .returns("shipped");
    rig.agent.calls("list", "{}").calls("get", "{`id`:`A-100`}");
    rig.repairer.calls("get", "{`id`:`A100`}").calls("list", "{}").calls("get", "{`id`:`A-200`}");

    rig.ask("Where is my order?");

    assertThat(rig.events(Started.class))
        .extracting(Started::tier)
        .containsExactly(Tier.KEEP, Tier.ARG, Tier.FULL);
    assertThat(get.runs).hasSize(4);
    assertThat(rig.repairer.lastRequest().toolSpecifications())
        .extracting(ToolSpecification::name)
        .containsExactly("get", "list", "weather", "decline");
    assertThat(rig.told())
        .isEqualTo(
            json(
                "shipped\n[RepairScope: ran list {} -> `orders: A-200`; changed id from `A-100` to `A-200`]"));
    assertThat(rig.report().repairTokens()).isEqualTo(new Tokens(300, 30));
    assertThat(rig.report().agentTokens()).isEqualTo(new Tokens(300, 30));
    assertThat(rig.report().toolCalls()).isEqualTo(2);
  }

  @InEveryMode
  void theAgentsOwnModelRepairsWhenThereIsNoOther(Mode mode) {
    Rig rig = new Rig(mode, null).withoutRepairModel();
    FakeTool find = rig.tool("find", "city");
    rig.agent.calls("find", "{`town`:`Oslo`}").calls("find", "{`city`:`Oslo`}").says("Found");

    assertThat(rig.ask("Hotels in Oslo")).isEqualTo("Found");
    assertThat(find.runs).hasSize(1);
    assertThat(rig.report().repairCalls()).isOne();
  }

  @Test
  void backOffGrowsWithJitterUpToMaxWait() {
    Rig rig = new Rig("defaults: {effect: read, keep: {attempts: 4, backoff: 1s, max-wait: 3s}}");

    rig.tool("get").alwaysFails(new HttpException(503, "busy"));
    rig.agent.calls("get", "{}");

    rig.ask("Get");

    assertThat(rig.time.waits)
        .extracting(Duration::toMillis)
        .satisfiesExactly(
            first -> assertThat(first).isBetween(500L, 1_500L),
            second -> assertThat(second).isBetween(1_000L, 3_000L),
            third -> assertThat(third).isBetween(2_000L, 3_000L),
            fourth -> assertThat(fourth).isEqualTo(3_000L));
    assertThat(rig.told()).isEqualTo("busy\n[RepairScope: tried 5 times]");
    assertThat(rig.repairCalls()).isZero();
  }

  @Test
  void fullMaySettleForAnEditAndThenStartsNoProtection() {
    Rig rig = new Rig("defaults: {effect: read}");
    rig.tool("get", "id")
        .fails(new IllegalStateException("gone"))
        .returns("ok")
        .fails(new IllegalStateException("gone"));
    rig.agent.calls("get", "{`id`:`a`}").calls("get", "{`id`:`c`}");
    rig.repairer.calls("get", "{`id`:`b`}").calls("get", "{`id`:`d`}");

    rig.ask("Get b and d");

    assertThat(rig.events(Repaired.class))
        .extracting(Repaired::granted, Repaired::used)
        .containsOnly(tuple(Tier.FULL, Tier.ARG))
        .hasSize(2);
  }

  @Test
  void aRewriteProtectsTheNextCallsFromAnother() {
    Rig rig =
        new Rig(
            "{budget: {repair-calls: 9}, defaults: {effect: read, may-call: wake, full: {protect-calls: 2}}}");
    AtomicBoolean awake = new AtomicBoolean();
    rig.tool("wake").always(arguments -> "" + awake.getAndSet(true));
    rig.tool("get", "n:number")
        .always(
            arguments -> awake.getAndSet(false) ? "ok" : Optional.<String>empty().orElseThrow());
    IntStream.range(0, 4).forEach(n -> rig.agent.calls("get", "{`n`:" + n + "}"));
    rig.repairer.always(
        request -> rig.repairer.withIds(call("wake", "{}"), call("get", "{`n`:0}")));

    rig.ask("Get");

    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::isError)
        .containsExactly(false, true, true, false);
  }

  @Test
  void theRegionLeavesOutWhatIsUnrelatedAndReachesEarlierTurns() {
    Rig rig = new Rig("defaults: {effect: read, full: {max-nodes: 5}}");
    rig.tool("lookUp").returns("booking BK-90417");
    rig.tool("weather", "day:number").always(arguments -> "forecast-" + arguments.get("day"));
    rig.tool("seat", "booking").fails(new IllegalStateException("stale"));
    rig.agent.calls("lookUp", "{}").says("Found it");
    rig.ask("Find my booking");
    IntStream.range(10, 40).forEach(day -> rig.agent.calls("weather", "{`day`:" + day + "}"));
    rig.agent.calls("seat", "{`booking`:`BK-90417`}");

    rig.ask("Weather, then my seat");

    assertThat(rig.repairPrompt())
        .contains("booking BK-90417", "- ...")
        .doesNotContain("forecast-15");
    CallingTree tree = rig.report().tree();
    assertThat(tree.edges())
        .filteredOn(
            edge -> edge.type() == EdgeType.DATA_FLOW && tree.node(edge.to()).name().equals("seat"))
        .extracting(edge -> tree.node(edge.from()).name())
        .containsExactly("lookUp");
  }

  @InEveryMode
  void remediesChainAtNoTokens(Mode mode) {
    Rig rig = new Rig(mode, "budget: {repair-calls: 0}\n" + CAR);
    rig.tool("start", "car")
        .returns("Door left is open")
        .returns("Brake not pressed")
        .returns("running");
    FakeTool shut = rig.tool("shut", "door", "car");
    FakeTool brake = rig.tool("brake", "position:number");
    rig.agent.calls("start", "{`car`:`van`}");

    rig.ask("Start");

    assertThat(shut.runs).containsExactly(json("{`door`:`left`,`car`:`van`}"));
    assertThat(brake.runs).hasSize(1);
    assertThat(rig.told()).startsWith("running").containsSubsequence("ran shut", "ran brake");
  }

  @Test
  void aRemedyMayRepeatAWriteButEachRuleServesOnceACall() {
    Rig rig = new Rig(CAR);
    FakeTool start = rig.tool("start", "car").always(arguments -> "Brake not pressed");
    FakeTool brake = rig.tool("brake", "position:number");
    rig.agent.calls("brake", "{`position`:1}").calls("start", "{`car`:`van`}");

    rig.ask("Start");

    assertThat(brake.runs).hasSize(2);
    assertThat(start.runs).hasSize(2);
    assertThat(rig.told()).startsWith("Brake not pressed").contains("ran brake");
  }

  @Test
  void aRemedyStopsAtAStepWhoseOutcomeIsUnknown() {
    Rig rig = new Rig(CAR);
    FakeTool start = rig.tool("start", "car").returns("Brake not pressed");
    rig.tool("brake", "position:number").fails(new SocketTimeoutException("slow"));
    rig.agent.calls("start", "{`car`:`van`}");

    rig.ask("Start");

    assertThat(start.runs).hasSize(1);
    assertThat(rig.told()).contains("ran brake", "outcome unknown");
  }

  @Test
  void aWriteThatARepairRanIsNotRunAgainForALaterCallOfTheSameTurn() {
    Rig rig = new Rig(CAR);
    rig.tool("start", "car").returns("Brake not pressed");
    FakeTool brake = rig.tool("brake", "position:number");
    rig.agent.calls(call("start", "{`car`:`van`}"), call("brake", "{`position`:1}"));

    rig.ask("Start");

    assertThat(brake.runs).hasSize(1);
    assertThat(rig.told()).contains("not run again");
  }

  @Test
  void aMaxTierBelowFullStopsARemedy() {
    Rig rig = new Rig("defaults: {max-tier: arg}\n" + CAR);
    rig.tool("start", "car").returns("Brake not pressed");
    FakeTool brake = rig.tool("brake", "position:number");
    rig.agent.calls("start", "{`car`:`van`}");

    rig.ask("Start");

    assertThat(brake.runs).isEmpty();
  }

  @Test
  void theTokenBudgetRefusesAPromptThatWouldPassIt() {
    Rig rig = new Rig("{budget: {repair-tokens: 50}, on-exhausted: fail}");
    rig.tool("find", "city");
    rig.agent.calls("find", "{`town`:`Oslo`}");

    assertThatThrownBy(() -> rig.ask("Oslo"))
        .hasMessageContainingAll("50 repair-tokens", "city")
        .isInstanceOfSatisfying(
            RunFailedException.class, error -> assertThat(error.report().toolCalls()).isOne());
    assertThat(rig.repairCalls()).isZero();
  }

  @Test
  void theTimeBudgetCountsRepairTimeOnlyAndNeverResets() {
    Rig rig = new Rig("{budget: {time: 5s}, defaults: {effect: read}}");
    Exception later = new RetryLaterException("busy", Duration.ofSeconds(3));
    rig.tool("slow")
        .always(
            arguments -> {
              rig.time.pass(Duration.ofHours(1));
              return "ok";
            });
    rig.tool("a").fails(later);
    rig.tool("b").fails(later);
    rig.agent.calls("slow", "{}").calls("a", "{}").calls("b", "{}");

    rig.ask("Go");

    assertThat(rig.time.waits).hasSize(1);
    assertThat(rig.told()).contains("time budget");
  }

  @InEveryMode
  void aFaultOfOurOwnPartsLeavesTheOriginalFailure(Mode mode) {
    Rig rig = new Rig(mode, "defaults: {effect: read}");
    rig.scope.listener(
        new RepairListener() {
          @Override
          public void onEvent(RepairEvent event) {
            throw new AssertionError("listener");
          }
        });
    rig.scope.errorEstimator(
        (tree, failed) -> {
          throw new IllegalStateException("estimator");
        });
    rig.repairer.always(
        request -> {
          throw new HttpException(500, "model");
        });
    rig.tool("a").fails(new IllegalArgumentException("bad a"));
    rig.tool("b").fails(new IllegalStateException("bad b"));
    rig.agent.calls("a", "{}").calls("b", "{}");

    assertThat(rig.ask("Go")).isEqualTo("done");
    assertThat(rig.results())
        .extracting(ToolExecutionResultMessage::text)
        .containsExactly("bad a", "bad b");
    assertThat(rig.repairCalls()).isOne();
  }
}
