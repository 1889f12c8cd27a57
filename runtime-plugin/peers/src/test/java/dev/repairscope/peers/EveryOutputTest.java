package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.peers.Rig.Assistant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A default group reviews every output. */
class EveryOutputTest {
  private final Rig rig = new Rig("");

  @Test
  void noWrongAnswerThatAReviewerWouldCatchIsDelivered() {
    AtomicInteger answers = new AtomicInteger();
    PeerGroup group =
        three(
            request -> {
              String text = Input.Chat.of(request).text();
              boolean slips = !text.contains("Quoted text") && answers.incrementAndGet() % 10 == 0;
              return slips ? AiMessage.from("-1") : rig.a.chat(request).aiMessage();
            });

    assertThat(Rig.ask(group, 200)).isZero();
    assertThat(rig.verdicts()).filteredOn(Verdict.CORRECTED::equals).hasSize(20);
  }

  @Test
  void oneSureReviewIsEnoughAndAnUnsureOneIsRepeated() {
    PeerGroup group = rig.three().build();
    group.ask("2+3");
    assertThat(rig.reviews()).isOne();

    Stream.of(rig.a, rig.b, rig.c).forEach(adder -> adder.reviewsNext(0.5));
    group.ask("2+3");
    assertThat(rig.reviews()).isEqualTo(1 + 3);
  }

  @Test
  void aCorrectionThatFailsReviewIsNotDeliveredAndTheNextPeerStartsAfresh() {
    rig.a.wrong = true;
    rig.b.wrong = true;

    assertThat(rig.three().build().ask("2+3")).isEqualTo("5");
    assertThat(rig.judged())
        .map(event -> event.peer() + " " + event.verdict())
        .containsExactly("a REJECTED", "b REJECTED", "b REJECTED", "c ACCEPTED", "b CORRECTED");
  }

  @Test
  void whenEveryAnswerAndCorrectionIsWrongNoneIsDelivered() {
    Stream.of(rig.a, rig.b, rig.c).forEach(adder -> adder.wrong = true);
    PeerGroup group = rig.three().build();

    assertThatThrownBy(() -> group.ask("2+3")).isInstanceOf(ReviewFailedException.class);
  }

  @Test
  void aCorrectionIsScoredByTheSeatThatDidNotMergeIt() {
    rig.a.wrong = true;

    assertThat(rig.three().build().ask("2+3")).isEqualTo("5");
    assertThat(rig.b.reviews).as("the first score and two rounds").hasValue(3);
    assertThat(rig.c.reviews).as("two rounds and the correction").hasValue(3);
  }

  @Test
  void aPeerWhoseOnlyNeighbourIsIsolatedReviewsItselfButKeepsItsRecord() {
    PeerGroup group = rig.group(Peer.model("a", rig.a), Peer.model("b", rig.b)).build();
    Rig.ask(group, 20);
    rig.a.wrong = true;
    Rig.askUntil(group, "a", PeerState.ISOLATED);
    assertThat(Rig.ask(group, 20)).isZero();
    rig.b.wrong = true;

    for (int task = 0; task < 20; task++) {
      assertThatThrownBy(() -> group.ask("2+3")).isInstanceOf(ReviewFailedException.class);
    }
    assertThat(rig.verdicts()).doesNotContain(Verdict.UNREVIEWED);
    assertThat(Stream.of("a", "b").map(group::state))
        .containsExactly(PeerState.ISOLATED, PeerState.NORMAL);
  }

  @ParameterizedTest
  @ValueSource(ints = {8_000, 40_000})
  void theLastAnswerOfALongRunIsReviewedAndCorrected(int requestLength) {
    AtomicInteger turns = new AtomicInteger();
    PeerGroup group =
        three(
            request -> {
              String text = Input.Chat.of(request).text();
              if (text.contains("You review")) {
                return AiMessage.from(
                    text.contains("Output: \"-1\"") ? "It is off. Score: 0" : "Score: 1");
              }
              if (text.contains("Quoted text")) {
                return AiMessage.from("5");
              }
              int turn = turns.incrementAndGet();
              return turn > 12
                  ? AiMessage.from("-1")
                  : AiMessage.from(
                      ToolExecutionRequest.builder()
                          .id("call" + turn)
                          .name("calculate")
                          .arguments("{\"sum\": \"1+" + turn + "\"}")
                          .build());
            });
    Assistant assistant =
        rig.scope
            .aiServices(Assistant.class)
            .chatModel(group.asChatModel())
            .tools(new AsToolTest.Calculator())
            .build();

    assertThat(assistant.chat("2+3 " + "word ".repeat(requestLength / 5))).isEqualTo("5");
    assertThat(rig.verdicts()).hasSize(14).doesNotContain(Verdict.UNREVIEWED);
    assertThat(rig.lastReport().repairTokens().total())
        .as("past the run's budget")
        .isGreaterThan(20_000);
  }

  /** The models report no usage, so each call counts by the length of its prompt. */
  private PeerGroup three(Function<ChatRequest, AiMessage> replies) {
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            return ChatResponse.builder().aiMessage(replies.apply(request)).build();
          }
        };
    return rig.group(Peer.model("a", model), Peer.model("b", model), Peer.model("c", model))
        .build();
  }
}
