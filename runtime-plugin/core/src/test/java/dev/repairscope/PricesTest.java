package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.RepairEvent.Observed;
import dev.repairscope.RepairEvent.Unrepaired;
import java.net.ConnectException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest {
  private static final String TOOLS =
      """
      tools:
        find:
          effect: read
          failures: [{message: Bad query, kind: arguments}, {message: Locked, kind: state}]
      """;
  private static final String PRICED = TOOLS + "prices: {input: 2, cached: 0.2, output: 8}\n";

  /** Reports its cache as Gemini's client does. */
  public static final class CachedUsage extends TokenUsage {
    private final int cached;

    CachedUsage(int input, int cached) {
      super(input, 10);
      this.cached = cached;
    }

    // The inherited method calls itself without end for a subclass in older LangChain4j versions.
    @Override
    public TokenUsage add(TokenUsage other) {
      return this;
    }

    public int cachedContentTokenCount() {
      return cached;
    }
  }

  @InEveryMode
  void aCheapTurnGetsTheFailureAsOnStockAndListenersHearWhy(Mode mode) {
    Rig rig = ran(new Rig(mode, PRICED), "Bad query", 1000, 950);

    assertThat(rig.repairCalls()).isZero();
    assertThat(rig.told()).isEqualTo("Bad query");
    assertThat(rig.events(Unrepaired.class))
        .singleElement()
        .satisfies(
            left -> {
              assertThat(left.granted()).isEqualTo(Tier.NONE);
              assertThat(left.reason())
                  .contains("expected to save 0.000185", "1000 tokens and 95%");
            });
  }

  @ParameterizedTest
  @CsvSource({
    "Bad query, 1000, 0, 1",
    "Bad query, 1000, 950, 0",
    "Bad query, 100, 0, 0",
    "Bad query, 50000, 49950, 1",
    "Locked, 1000, 0, 1",
    "Locked, 600, 600, 0",
    "Bad query, 0, 0, 1"
  })
  void theHistoryAndItsCachedShareDecideInBothModes(
      String error, int history, int cached, int asked) {
    assertThat(ran(new Rig(PRICED), error, history, cached).repairCalls()).isEqualTo(asked);
    assertThat(
            ran(new Rig(PRICED + "mode: observe"), error, history, cached).events(Observed.class))
        .singleElement()
        .matches(observed -> (observed.tier() == Tier.NONE) == (asked == 0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"version: 1", "prices: {input: 2, output: 8}", "prices: {input: 0, output: 0}"})
  void withNoDiscountOrNoPriceTheModelIsAsked(String prices) {
    assertThat(ran(new Rig(TOOLS + prices), "Bad query", 1000, 950).repairCalls()).isEqualTo(1);
  }

  @Test
  void aCheaperRepairModelIsAsked() {
    Rig rig = new Rig(null);
    rig.scope.policy(
        Policy.builder()
            .prices(2, 0.2, 8)
            .repairPrices(0.1, 0.01, 0.4)
            .tool(
                "find",
                tool ->
                    tool.effect(Effect.READ)
                        .failure(rule -> rule.message("Bad").kind(FailureKind.ARGUMENTS)))
            .build());

    assertThat(ran(rig, "Bad query", 1000, 950).repairCalls()).isEqualTo(1);
  }

  @InEveryMode
  void aFailureThatWouldEndTheRunIsRepairedAtAnyPrice(Mode mode) {
    Rig rig = ran(new Rig(mode, PRICED).withoutHandler(), "Bad query", 1000, 950);

    assertThat(rig.repairCalls()).isEqualTo(mode.isAsync() ? 1 : 0);
  }

  @Test
  void aRetryIsFreeAndDoesNotMakeThePriceEndTheRun() {
    Rig rig = new Rig(PRICED + "on-exhausted: fail");
    rig.tool("find", "query")
        .fails(new ConnectException())
        .fails(new IllegalStateException("Bad query"));

    assertThat(asked(rig, 1000, 950).told()).contains("ok");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "prices: {input: 2} | \"output\" is missing",
        "prices: {input: -2, output: 8} | prices.input",
        "prices: {input: 2, cashed: 1, output: 8} | cached",
        "repair-prices: {input: 2, output: 8} | add prices"
      })
  void badPricesAreRefused(String policy, String message) {
    assertThatThrownBy(() -> Policy.parse(policy))
        .isInstanceOf(PolicyException.class)
        .hasMessageContaining(message);
  }

  private static Rig ran(Rig rig, String error, int history, int cached) {
    rig.tool("find", "query").fails(new IllegalStateException(error));
    return asked(rig, history, cached);
  }

  /**
   * With concurrent tools a stream starts a call before its usage is known, so a turn comes first.
   */
  private static Rig asked(Rig rig, int history, int cached) {
    rig.tool("greet", "query");
    for (String tool : List.of("greet", "find")) {
      rig.agent.responds(
          request ->
              ChatResponse.builder()
                  .aiMessage(rig.agent.withIds(call(tool, "{`query`:`pens`}")))
                  .tokenUsage(new CachedUsage(history, cached))
                  .build());
    }
    rig.repairer.calls("find", "{`query`:`ink`}");
    rig.ask("Find pens or ink");
    return rig;
  }
}
