package dev.repairscope.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.GameGenerator;
import dev.repairscope.benchmarks.models.Models;
import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.benchmarks.simulated.Dice;
import dev.repairscope.benchmarks.simulated.Profile;
import dev.repairscope.benchmarks.simulated.SimulatedModel;
import dev.repairscope.internal.policy.Prices;
import dev.repairscope.internal.policy.Tariff;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Also keeps the simulated model's reading in step with the wording of prompts and notes. */
class RepairArmsTest {
  private static final List<Game> GAMES = GameGenerator.generate(1, 24);
  private static final Prices PRICES = new Prices(2, 0.2, 8);
  private static final Tariff TARIFF = new Tariff(PRICES, PRICES);
  private static final ChatModel FLAWLESS = new SimulatedModel(Profile.FLAWLESS, 1);
  private static final ChatModel FALLIBLE = new SimulatedModel(Profile.GPT_35, 1);

  @ParameterizedTest
  @ValueSource(strings = {"stock-retry", "stock-retry-remedy", "keep", "tiered-wm-sar"})
  void withoutFaultsAnArmCostsWhatStockDoes(String arm) {
    List<Game> games = GAMES.subList(0, 6);

    assertThat(play(arm, games, FLAWLESS, 0).tokens())
        .isEqualTo(play("stock", games, FLAWLESS, 0).tokens());
  }

  @Test
  void remediesAndRewritesBothSucceedAndAllTheirTokensAreCounted() {
    AtomicLong spent = new AtomicLong();
    ChatModel watched =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            ChatResponse response = FALLIBLE.chat(request);
            spent.addAndGet(response.tokenUsage().totalTokenCount());
            return response;
          }
        };

    RunResult result = play("tiered-wm-sar", GAMES, watched, 0.05);

    assertThat(result.repairs())
        .containsKeys("keep_succeeded", "remedy_succeeded", "full_succeeded");
    assertThat(result.repairCalls()).isNotEmpty();
    assertThat(result.tokens().total()).isEqualTo(spent.get());
  }

  @Test
  void aRegionStaysSmallWhileTheWholeHistoryGrows() {
    List<Spend> whole = play("full", GAMES, FALLIBLE, 0).repairCalls();
    List<Spend> region = play("full-wm-sar", GAMES, FALLIBLE, 0).repairCalls();

    assertThat(whole.get(whole.size() - 1).input()).isGreaterThan(10_000);
    // The whole prompt, with its instructions and tools, stays well under the region's own cap.
    assertThat(region).isNotEmpty().allMatch(call -> call.input() < 1500);
  }

  @Test
  void aPlainRetryRepeatsActionsAndAStrictPolicyNeverDoes() {
    assertThat(play("stock-retry", GAMES, FLAWLESS, 0.5).play().repeats()).isPositive();
    long repeats =
        GAMES.stream()
            .map(game -> play("classpath:alfworld/strict.yaml", List.of(game), FLAWLESS, 0.5))
            .mapToLong(result -> result.play().repeats())
            .sum();
    assertThat(repeats).isZero();
  }

  @Test
  void theLibraryAndTheMacrosSendTheSameCommandsForTheSameTokens() {
    for (Game game : GAMES) {
      RunResult library = play("library", List.of(game), FALLIBLE, 0);
      RunResult macros = play("stock-macros", List.of(game), FALLIBLE, 0);

      assertThat(library.traces()).isEqualTo(macros.traces());
      assertThat(library.agentCalls()).isEqualTo(macros.agentCalls());
      assertThat(library.agentCalls().get(0).input())
          .isGreaterThan(play("stock", List.of(game), FALLIBLE, 0).agentCalls().get(0).input());
    }
  }

  @Test
  void aChainOfTasksTakesOneWorkflowEach() {
    RunResult result = play("library", GAMES.subList(0, 12), FLAWLESS, 0);

    assertThat(result.play().solved()).isEqualTo(12);
    assertThat(result.agentCalls()).hasSize(2 * 12 + 1);
  }

  @Test
  void theAgentGoesOnStepByStepWhenAWorkflowStops() {
    RunResult result =
        play("classpath:alfworld/library-unrepaired.yaml", GAMES.subList(0, 6), FLAWLESS, 0.2);

    assertThat(result.agentCalls()).hasSizeGreaterThan(2 * 6 + 1);
    assertThat(result.play().solved()).isEqualTo(6);
  }

  private static RunResult play(String arm, List<Game> games, ChatModel model, double outageRate) {
    Harness harness =
        new Harness(
            new Models("", "", true, model, model, model), new Outages(outageRate, new Dice(1)));
    return harness.run(Arms.named(arm, games.size(), TARIFF), games);
  }
}
