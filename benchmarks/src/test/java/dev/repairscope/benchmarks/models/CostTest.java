package dev.repairscope.benchmarks.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.simulated.TokenCounter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostTest {
  private PrefixCache cache = new PrefixCache(CacheRule.IDEAL);

  @Test
  void eachKindOfTokenHasItsPrice() {
    Spend spend = new Spend(3_000_000, 1_000_000, 10_000_000, 1_000_000, 500_000, 0);

    assertThat(spend.cost(PriceOptions.parse("input=2, Cached=.1, write=3, output=8")))
        .isCloseTo(4 + 3 + 1 + 8, within(1e-9));
    assertThat(spend.cost(PriceOptions.parse("input=2,cached=.1,output=8")))
        .isCloseTo(4 + 2.5 + 1 + 8, within(1e-9));
    assertThat(spend.cost(PriceOptions.parse("input=2,output=8"))).isCloseTo(26 + 8, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "2,8",
        "input=2",
        "input=-1,output=8",
        "input=NaN,output=8",
        "input=2,input=3,output=8",
        "input=2,output=8,cashed=1"
      })
  void badPricesShowHowToWriteThem(String prices) {
    assertThatThrownBy(() -> PriceOptions.parse(prices))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(PriceOptions.EXAMPLE);
  }

  @Test
  void aGrowingHistoryIsCachedUpToItsNewMessages() {
    Spend first = split("ping", UserMessage.from("Tidy the room"));
    split("pong", UserMessage.from("A repair in between"));
    Spend second = split("ping", UserMessage.from("Tidy the room"), AiMessage.from("Which?"));

    assertThat(first.cached()).isZero();
    assertThat(second.cached()).isEqualTo(first.input());
    assertThat(second.fresh()).isPositive();
  }

  @Test
  void aPromptIsCachedUpToItsFirstChangedLine() {
    String steps = "- one step\n".repeat(100);
    split("ping", UserMessage.from(steps + "Failed: a"));

    assertThat(split("ping", UserMessage.from(steps + "Failed: b")).fresh()).isEqualTo(3);
    assertThat(split("ping", UserMessage.from("Failed: c\n" + steps)).fresh()).isGreaterThan(300);
  }

  @ParameterizedTest
  @CsvSource({
    "openai, 1023, 0, 0", "openai, 1100, 1100, 1100", "openai-older, 1023, 0, 0",
        "openai-older, 1200, 0, 1152",
    "anthropic, 511, 0, 0", "anthropic, 600, 600, 600", "anthropic-4096, 4000, 0, 0",
        "anthropic-4096, 4096, 4096, 4096",
    "ideal, 50, 0, 50", "none, 5000, 0, 0"
  })
  void eachRuleHasItsLeastLengthItsStepsAndItsWrites(
      String rule, int length, int written, int cached) {
    cache = new PrefixCache(CacheRule.named(rule));
    UserMessage task = UserMessage.from("Tidy the room");
    AiMessage reply = AiMessage.from("Which?");
    int longer = length + new TokenCounter().count(reply);

    Spend first =
        cache.split(ChatRequest.builder().messages(task).build(), reply, new TokenUsage(length, 1));
    Spend second =
        cache.split(
            ChatRequest.builder().messages(task, reply).build(), reply, new TokenUsage(longer, 1));

    assertThat(first.written()).isEqualTo(written);
    assertThat(second.cached()).isEqualTo(cached);
    assertThat(second.input()).isEqualTo(longer);
  }

  @Test
  void breakpointsCacheTheSystemMessageButNoPartOfAChangedPrompt() {
    cache = new PrefixCache(CacheRule.OPENAI);
    String steps = "- one step\n".repeat(400);
    SystemMessage rules = SystemMessage.from("Be careful. ".repeat(400));
    long start = split("ping", rules).input();
    split("ping", rules, UserMessage.from(steps + "Failed: a"));

    Spend second = split("ping", rules, UserMessage.from(steps + "Failed: b"));

    assertThat(second.cached()).isEqualTo(start);
    assertThat(second.written()).isEqualTo(second.fresh());
  }

  private Spend split(String tool, ChatMessage... messages) {
    ChatRequest request =
        ChatRequest.builder()
            .messages(messages)
            .toolSpecifications(ToolSpecification.builder().name(tool).build())
            .build();
    return cache.split(request, AiMessage.from("Yes."), null);
  }
}
