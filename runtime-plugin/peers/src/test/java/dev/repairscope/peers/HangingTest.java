package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.data.message.AiMessage;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.testing.ScriptedModel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What hangs here never ends by itself, so a limit that does not hold fails the test. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HangingTest {
  private final Teller one = new Teller();
  private final Teller two = new Teller();
  private final CompletableFuture<Void> testEnded = new CompletableFuture<>();
  private final ScriptedModel hanging =
      new ScriptedModel()
          .always(
              request -> {
                hang();
                return AiMessage.from("");
              });

  @AfterEach
  void release() {
    testEnded.complete(null);
  }

  @Test
  void theBreakerOfAPeerThatHangsOpens() {
    one.always = HangingTest::hang;
    assertFewRequestsWait("");
  }

  @Test
  void soDoesThatOfOneThatIgnoresInterrupts() {
    one.always = testEnded::join;
    assertFewRequestsWait(", abandon: true");
  }

  @Test
  void aReviewerThatHangsIsReplacedAndThenLeftOut() {
    Rig rig = new Rig("{budget: {time: 400ms}, peers: {breaker: {failures: 2}}}");
    PeerGroup group =
        rig.group(
                Peer.model("a", rig.a),
                Peer.model("b", rig.b).reviewsWith(hanging),
                Peer.model("c", rig.c))
            .build();
    rig.a.wrong = true;

    assertThat(Rig.ask(group, 30)).isZero();
    assertThat(hanging.requests()).hasSize(2);
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }

  @Test
  void aScorerThatHangsCannotTell() {
    Rig rig = new Rig("budget: {time: 100ms}");

    assertThat(
            rig.three()
                .scorer(
                    (ability, request, output) -> {
                      hang();
                      return 0;
                    })
                .build()
                .ask("2+3"))
        .isEqualTo("5");
    assertThat(rig.verdicts()).containsExactly(Verdict.UNREVIEWED);
  }

  @Test
  void aCorrectionThatHangsEndsWithTheBudget() {
    Rig rig = new Rig("budget: {time: 100ms}");
    rig.a.wrong = true;
    PeerGroup group =
        rig.group(Peer.model("a", rig.a), Peer.model("b", hanging).reviewsWith(rig.b)).build();

    assertThatThrownBy(() -> group.ask("2+3"))
        .isInstanceOf(ReviewFailedException.class)
        .hasMessageContaining("time budget");
    assertThat(hanging.requests()).hasSize(1);
  }

  @Test
  void aFinishedWriteIsDeliveredWhenItsReviewPassesTheToolsTimeout() {
    Rig rig = new Rig("tools: {add: {effect: write, timeout: 500ms}}");
    PeerGroup group =
        rig.group(Peer.tool("one", one), Peer.tool("two", two).reviewsWith(hanging)).build();

    assertThat(rig.call(group, "{`sum`: `2+3`}")).isEqualTo("5");
    assertThat(rig.lastReport().unknownOutcomes()).isEmpty();
  }

  private void assertFewRequestsWait(String more) {
    Rig rig =
        new Rig(
            "{tools: {add: {effect: read, timeout: 1s"
                + more
                + "}}, peers: {breaker: {failures: 2}}}");
    PeerGroup group =
        rig.group(Peer.tool("one", one), Peer.tool("two", two)).scorer(Adder::score).build();
    for (int request = 0; request < 30; request++) {
      assertThat(rig.call(group, "{`sum`: `2+3`}")).isEqualTo("5");
    }
    // An abandoned call may be counted just after its retry has begun.
    assertThat(one.calls.get()).isBetween(2, 4);
  }

  private static void hang() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
