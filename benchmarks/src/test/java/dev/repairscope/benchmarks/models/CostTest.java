package dev.repairscope.benchmarks.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.benchmarks.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostTest {
  private final PrefixCache cache = new PrefixCache();

  @Test
  void eachKindOfTokenHasItsPrice() {
    Spend spend = new Spend(3_000_000, 1_000_000, 10_000_000, 1_000_000, 500_000, 0);

    assertThat(Prices.parse("input=2, Cached=.1, write=2.5, output=8").of(spend))
        .isCloseTo(4 + 2.5 + 1 + 8, within(1e-9));
    assertThat(Prices.parse("input=2,output=8").of(spend)).isCloseTo(26 + 8, within(1e-9));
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
    assertThatThrownBy(() -> Prices.parse(prices))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(Prices.EXAMPLE);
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

  private Spend split(String tool, ChatMessage... messages) {
    ChatRequest request =
        ChatRequest.builder()
            .messages(messages)
            .toolSpecifications(ToolSpecification.builder().name(tool).build())
            .build();
    return cache.split(request, AiMessage.from("Yes."), null);
  }
}
