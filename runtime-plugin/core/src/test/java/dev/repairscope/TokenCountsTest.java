package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.internal.call.TokenSums;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The subclasses here have the accessors of the providers' own, which are no dependencies. */
class TokenCountsTest {
  public static final class Anthropic extends TokenUsage {
    Anthropic() {
      super(1, 2);
    }

    public Integer cacheCreationInputTokens() {
      return 900;
    }

    public Integer cacheReadInputTokens() {
      return 5_000;
    }
  }

  public static final class Bedrock extends TokenUsage {
    Bedrock() {
      super(1, 2);
    }

    public Integer cacheWriteInputTokens() {
      return 900;
    }

    public Integer cacheReadInputTokens() {
      return null;
    }
  }

  public static final class Gemini extends TokenUsage {
    Gemini() {
      super(100, 10, 8_110);
    }

    public Integer cachedContentTokenCount() {
      return 60;
    }

    public Integer thoughtsTokenCount() {
      return 8_000;
    }
  }

  static Stream<Arguments> providers() {
    TokenUsage openAi =
        OpenAiTokenUsage.builder()
            .inputTokenCount(2_000)
            .outputTokenCount(500)
            .totalTokenCount(2_500)
            .inputTokensDetails(
                OpenAiTokenUsage.InputTokensDetails.builder().cachedTokens(1_024).build())
            .outputTokensDetails(
                OpenAiTokenUsage.OutputTokensDetails.builder().reasoningTokens(400).build())
            .build();
    return Stream.of(
        Arguments.of(new Anthropic(), new Tokens(5_901, 2, 5_000)),
        Arguments.of(new Bedrock(), new Tokens(901, 2)),
        Arguments.of(new Gemini(), new Tokens(100, 8_010, 60)),
        Arguments.of(new TokenUsage(100, 10, 8_110), new Tokens(100, 8_010)),
        Arguments.of(openAi, new Tokens(2_000, 500, 1_024)),
        Arguments.of(new TokenUsage(), TokenSums.NONE));
  }

  @ParameterizedTest
  @MethodSource("providers")
  void allThatIsBilledIsCounted(TokenUsage usage, Tokens billed) {
    Rig rig = new Rig(null);
    rig.agent.responds(request -> reply(usage));

    rig.ask("Hello");

    assertThat(rig.report().agentTokens()).isEqualTo(billed);
    assertThat(rig.report().tree().node(1).tokens()).isEqualTo(billed);
  }

  @Test
  void thinkingUsesUpTheBudget() {
    Rig rig = new Rig("{budget: {repair-tokens: 8000}, tools: {find: {effect: read}}}");
    rig.tool("find", "city");
    rig.agent.calls("find", "{}").calls("find", "{`city`:[1,2]}");
    rig.repairer.responds(request -> reply(new Gemini()));

    rig.ask("Find Oslo");

    assertThat(rig.repairCalls()).isEqualTo(1);
    assertThat(rig.report().repairTokens().total()).isEqualTo(8_110);
  }

  private static ChatResponse reply(TokenUsage usage) {
    return ChatResponse.builder().aiMessage(AiMessage.from("No.")).tokenUsage(usage).build();
  }
}
