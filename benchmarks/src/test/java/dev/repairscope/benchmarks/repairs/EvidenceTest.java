package dev.repairscope.benchmarks.repairs;

import static dev.repairscope.benchmarks.repairs.Logs.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.UserMessage;
import dev.repairscope.benchmarks.repairs.ConversationLogs.Chat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvidenceTest {
  @TempDir Path folder;

  private LoggedFailure car() throws IOException {
    Path log =
        new Logs(folder)
            .conversation(
                step("start", "now", "Error: doors are open"),
                step("lock", "gently", "locked"),
                step("honk", "doors", "ok"),
                step("brake", "hard", "ok"),
                step("start", "now", "on"));
    return ConversationLogs.read(List.of(log), true, Assertions::fail).failures().get(0);
  }

  @Test
  void aValueIsNeededIfAnEarlierStepHasItAndNotEveryPrompt() throws IOException {
    assertThat(NeededValues.of(car()).values()).containsExactly(" gently ");
  }

  @Test
  void theRegionHoldsWhatTheUserSaidInAnEarlierTurn() throws IOException {
    assertThat(SentSteps.of(car(), "wm-sar", 2000).text()).contains("I like it gently");
  }

  @Test
  void onlyWhatIsSentCounts() throws IOException {
    NeededValues needed = NeededValues.of(car());

    assertThat(needed.shareIn(SentSteps.of(car(), "last-k", 800).text())).isOne();
    assertThat(needed.shareIn(SentSteps.of(car(), "last-k", 1).text())).isZero();
  }

  @Test
  void aConversationThatHoldsANeededValueIsNotMixedIn() throws IOException {
    LoggedFailure failure = car();
    List<Chat> chats =
        Stream.of("Drive gently", "Book a flight")
            .map(text -> new Chat(text, List.of(List.of(UserMessage.from(text)))))
            .toList();

    assertThat(MixedHistory.of(failure, NeededValues.of(failure), chats, 10).earlierTurns())
        .containsSubsequence(failure.earlierTurns())
        .contains(UserMessage.from("Book a flight"))
        .doesNotContain(UserMessage.from("Drive gently"));
  }
}
