package dev.repairscope.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.GameFiles;
import dev.repairscope.benchmarks.models.Models;
import dev.repairscope.benchmarks.simulated.Profile;
import dev.repairscope.benchmarks.simulated.SimulatedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareCommandTest {
  @TempDir Path folder;

  @Test
  void theSameSeedGivesTheSameResultsAndAllSaySimulated() throws IOException {
    Outcome first = Outcome.of(folder, "--limit=4", "--seed=3");

    assertThat(first.exit()).isZero();
    assertThat(first.out()).startsWith("SIMULATED");
    assertThat(first.json().get("simulated").asBoolean()).isTrue();
    assertThat(first.json().get("games").asInt()).isEqualTo(4);
    assertThat(first.figure("no-faults", "solved")).isEqualTo(4);
    assertThat(Outcome.of(folder, "--limit=4", "--seed=3").json()).isEqualTo(first.json());
    assertThat(Outcome.of(folder, "--limit=4", "--seed=4").json().get("arms"))
        .isNotEqualTo(first.json().get("arms"));
  }

  @Test
  void aChainPlaysEveryTaskInOneGrowingHistory() throws IOException {
    Outcome apart = Outcome.of(folder, "--limit=8", "--arms=no-faults");
    Outcome chained = Outcome.of(folder, "--limit=4", "--chain=8", "--arms=no-faults");

    assertThat(chained.figure("no-faults", "solved")).isEqualTo(8);
    assertThat(chained.figure("no-faults", "input_tokens"))
        .isGreaterThan(2 * apart.figure("no-faults", "input_tokens"));
  }

  @Test
  void aStockAgentIsRefusedAsOftenAsInTheLogs() {
    Path unseen =
        Path.of(
            System.getProperty("repairscope.data", ""), "data/alfworld/json_2.1.1/valid_unseen");
    assumeTrue(Files.isDirectory(unseen), "ALFWorld's games are not in " + unseen);
    List<Game> games = GameFiles.readAll(unseen, Integer.MAX_VALUE);
    Profile logs = Profile.GPT_35;
    Arm stock = new Arm("stock", Arm.Role.BASELINE, StockArms::plain);
    Play play = Play.NONE;
    for (int seed = 1; seed <= 8; seed++) {
      SimulatedModel model = new SimulatedModel(logs, seed);
      Harness harness = new Harness(new Models("", "", true, model, model, model), Outages.NONE);
      for (Game game : games) {
        play = play.plus(harness.run(stock, List.of(game)).play());
      }
    }

    double total = play.refusals().values().stream().mapToLong(count -> count).sum();
    assertThat(total / play.steps()).isCloseTo(378.0 / 2715, withinPercentage(15));
    for (var logged : logs.refusals().entrySet()) {
      double refused = play.refusals().get(logged.getKey().name().toLowerCase(Locale.ROOT));
      assertThat(refused / play.steps() * (1 - logs.repeatChance()))
          .as(logged.getKey().name())
          .isCloseTo((double) logged.getValue() / logs.steps(), withinPercentage(30));
    }
  }

  @Test
  void aPolicyFilePlaysAsAnArmAndABadOneIsNamed() throws IOException {
    Path policy = Files.writeString(folder.resolve("mine.yaml"), "tools: {goTo: {max-tier: none}}");
    Outcome outcome = Outcome.of(folder, "--limit=2", "--arms=stock," + policy);
    assertThat(outcome.figure(policy.toString(), "solved")).isEqualTo(2);

    Files.writeString(policy, "defaults: {max-teir: none}");
    Outcome refused = Outcome.of(folder, "--arms=" + policy);
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("mine.yaml:1", "max-teir").hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tools: {pay: {effect: write}, 'get*': {effect: read}}",
        "tools: {'*': {timeout: 5s}}",
        "extends: thorough"
      })
  void aPolicyForOtherToolsGetsNoFigure(String yaml) throws IOException {
    Outcome outcome =
        Outcome.of(folder, "--arms=stock," + Files.writeString(folder.resolve("shop.yaml"), yaml));

    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains("names none of the game's tools", "trace replay");
  }

  @Test
  void theBaselineIsTheCheapestStockArmAndTheShortTableLeads() throws IOException {
    Outcome outcome =
        Outcome.of(
            folder,
            "--limit=24",
            "--outage-rate=0.1",
            "--arms=stock,stock-retry,stock-remedy,stock-retry-remedy,stock-macros");

    assertThat(outcome.json().get("baseline").asText()).isEqualTo("stock-retry-remedy");
    assertThat(outcome.out().lines().skip(3).findFirst().orElseThrow())
        .matches("arm +solved +repeated effects +tokens +money .*");
  }

  @Test
  void theLadderAsksAModelOnlyWhileTheHistoryIsDear() throws IOException {
    Outcome fresh = Outcome.of(folder, "--limit=24", "--arms=tiered-wm-sar", "--cache=none");
    Outcome cached = Outcome.of(folder, "--limit=24", "--arms=tiered-wm-sar", "--cache=ideal");

    assertThat(fresh.figure("tiered-wm-sar", "repair_calls")).isPositive();
    assertThat(cached.figure("tiered-wm-sar", "repair_calls")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--games=nowhere | nowhere: no such folder",
        "--arms=stock,stok | no arm 'stok'. Choose from stock,",
        "--arms=nowhere.yaml | nowhere.yaml",
        "--limit=0 | --limit: 0 is out of range",
        "--cache=gemini | no rule 'gemini'. Choose from [openai,",
        "--chain=1000000 | --chain: 1000000 is out of range",
        "--outage-rate=NaN | from 0 to 1",
        "--profile=gpt-9 | Use gpt-3.5 or deepseek",
        "--base-url=http://localhost:1/v1 | Add --model NAME",
        "--max-steps=0 | --max-steps: 0 is out of range",
        "--parallel=0 | --parallel: 0 is out of range",
        "--prices=input=2 | both input and output need a price",
        "--sweep-chain=4 | Add --html FILE"
      })
  void badInputGetsOneMessage(String option, String message) throws IOException {
    Outcome outcome = Outcome.of(folder, option);

    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).startsWith("error: ").contains(message).hasLineCount(1);
  }
}
