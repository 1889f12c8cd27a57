package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.exception.RateLimitException;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.RetryLaterException;
import dev.repairscope.peers.Rig.Assistant;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Peers with side effects keep the promises of the tool that they stand in for. */
class WritesTest {
  private static final String SUM = "{`sum`: `2+3`}";
  private final RuntimeException timeout =
      new UncheckedIOException(new SocketTimeoutException("timed out"));

  private final Teller one = new Teller();
  private final Teller two = new Teller();

  @ParameterizedTest
  @ValueSource(strings = {"", ", key: [sum]"})
  void theRetryOfAnIdempotentCallStaysWithItsPeer(String key) {
    Rig rig = new Rig("tools: {add: {effect: idempotent" + key + "}}");
    one.failsOnce(timeout);

    assertThat(rig.call(tellers(rig), SUM)).isEqualTo("5");
    assertThat(calls()).containsExactly(2, 0);
  }

  @Test
  void soDoesTheAgentsResendButNotItsNextCall() {
    Rig rig = new Rig("tools: {add: {effect: idempotent, max-tier: none}}");
    one.failsOnce(timeout);
    rig.call(tellers(rig), SUM, SUM, "{`sum`: `1+1`}");

    assertThat(calls()).containsExactly(2, 1);
  }

  @Test
  void aRetryWaitsForItsPeerEvenIfThatBreakerIsOpen() {
    Rig rig = new Rig("{tools: {add: {effect: idempotent}}, peers: {breaker: {failures: 1}}}");
    one.failsOnce(timeout);

    assertThat(rig.call(tellers(rig), SUM, SUM)).contains("did not run");
    assertThat(calls()).containsExactly(1, 0);
    assertThat(rig.lastReport().unknownOutcomes()).hasSize(1);
  }

  public record Asker(PeerGroup group) {
    @Tool
    public String ask() {
      return group.ask("2+3");
    }
  }

  @Test
  void aToolThatAsksTheGroupIsRetriedAtTheSamePeer() {
    Rig rig = new Rig("tools: {ask: {effect: idempotent}}");
    one.failsOnce(timeout);
    PeerGroup group =
        rig.group(Peer.agent("one", one::calculate), Peer.agent("two", two::calculate))
            .scorer(Adder::score)
            .build();
    rig.scope
        .aiServices(Assistant.class)
        .chatModel(new ScriptedModel().calls("ask", "{}"))
        .tools(new Asker(group))
        .build()
        .chat("go");

    assertThat(calls()).containsExactly(2, 0);
  }

  @Test
  void anAtomicWriteThatWasTurnedAwayGoesToAnotherPeer() {
    Rig rig = new Rig("tools: {add: {effect: write, atomic: true, key: [sum]}}");
    one.failsOnce(new RetryLaterException("busy", Duration.ZERO));

    assertThat(rig.call(tellers(rig), SUM, SUM)).startsWith("5").contains("already taken effect");
    assertThat(calls()).containsExactly(1, 1);
  }

  @Test
  void evenCorrectWritesSendsNothingAfterAnUnknownOutcome() {
    Rig rig = new Rig("peers: {correct-writes: true}");
    one.failsOnce(timeout);

    assertThat(rig.call(tellers(rig), SUM, SUM)).contains("not run", "outcome is unknown");
    assertThat(calls()).containsExactly(1, 0);
  }

  @Test
  void aCorrectionWithAnUnknownOutcomeHidesNeitherWrite() {
    Rig rig = new Rig("peers: {correct-writes: true}");
    one.wrong = true;
    two.failsOnce(timeout);

    assertThat(rig.call(tellers(rig), SUM))
        .contains("not undone: [one, two]", "outcome is unknown");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriteThatFailsReviewHasStillUsedItsKey(boolean correctWrites) {
    Rig rig =
        new Rig(
            "{tools: {add: {effect: write, atomic: true, key: [sum]}}, peers: {correct-writes: "
                + correctWrites
                + "}}");
    one.wrong = true;

    assertThat(rig.call(tellers(rig), SUM, SUM)).contains("failed review", "already taken effect");
    assertThat(calls()).containsExactly(1, 0);
    assertThat(rig.lastReport().unknownOutcomes()).isEmpty();
  }

  @Test
  void aWriteIsDeliveredThoughItsPeerWasIsolatedMeanwhile() {
    Rig rig = new Rig("peers: {correct-writes: true}");
    PeerGroup group =
        rig.group(Peer.agent("one", one::calculate), Peer.agent("two", two::calculate))
            .scorer(
                (ability, request, output) ->
                    request.equals("2+3") ? Double.NaN : Adder.score(ability, request, output))
            .build();
    Rig.ask(group, 20);
    one.next.add(
        () -> {
          one.wrong = true;
          CompletableFuture.runAsync(() -> Rig.askUntil(group, "one", PeerState.ISOLATED)).join();
          one.wrong = false;
          two.calls.set(0);
        });

    assertThat(group.ask("2+3")).isEqualTo("5");
    assertThat(group.state("one")).isEqualTo(PeerState.ISOLATED);
    assertThat(two.calls).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", key: [sum]"})
  void withEveryBreakerOpenAWriteDidNotRunAndMayBeSentLater(String key) {
    Rig rig =
        new Rig("{tools: {add: {effect: write" + key + "}}, peers: {breaker: {failures: 1}}}");
    one.failsOnce(timeout);
    two.failsOnce(timeout);
    PeerGroup group = tellers(rig);
    rig.call(group, "{`sum`: `1+1`}", "{`sum`: `1+2`}");

    assertThat(rig.call(group, SUM, SUM)).contains("did not run").doesNotContain("unknown");
    assertThat(rig.lastReport().unknownOutcomes()).isEmpty();
    rig.now = rig.now.plusSeconds(31);
    assertThat(rig.call(group, SUM)).isEqualTo("5");
  }

  static Stream<Throwable> bugs() {
    return Stream.of(
        new NoClassDefFoundError("Json"),
        new AssertionError(),
        new StackOverflowError(),
        new IOException("from Kotlin"));
  }

  @ParameterizedTest
  @MethodSource("bugs")
  void aFinishedWriteIsDeliveredWhateverItsScorerOrReviewerThrows(Throwable bug) {
    Rig rig = new Rig("");
    ScriptedModel broken = new ScriptedModel().always(request -> raise(bug));
    PeerGroup.Builder group =
        rig.group(Peer.tool("one", one), Peer.tool("two", two).reviewsWith(broken));

    assertThat(rig.call(group.build(), SUM)).isEqualTo("5");
    assertThat(rig.call(group.scorer((ability, request, output) -> raise(bug)).build(), SUM))
        .isEqualTo("5");
    assertThat(rig.verdicts()).containsExactly(Verdict.UNREVIEWED, Verdict.UNREVIEWED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStepThatFailsAfterAnothersWriteSaysWhatStands(boolean failsReview) {
    Rig rig = new Rig("");
    rig.a.wrong = true;
    rig.a.fault = failsReview ? null : new RateLimitException("429");
    PeerGroup group =
        rig.group(
                Peer.agent("one", one::calculate).abilities("pay"),
                Peer.model("a", rig.a).abilities("tell"))
            .scorer(Adder::score)
            .build();

    assertThatThrownBy(() -> group.ask("2+3", "pay", "tell"))
        .isExactlyInstanceOf(
            failsReview ? ReviewFailedException.class : IllegalStateException.class)
        .hasMessageContaining("not undone: [one]. The work so far is \"5\". Then tell failed");
    assertThatThrownBy(() -> group.ask("2+3", "tell", "pay"))
        .isExactlyInstanceOf(failsReview ? ReviewFailedException.class : RateLimitException.class);
    assertThat(one.calls).hasValue(1);
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // It throws a checked exception as Kotlin does.
  private static <T, E extends Throwable> T raise(Throwable thrown) throws E {
    throw (E) thrown;
  }

  private PeerGroup tellers(Rig rig) {
    return rig.group(Peer.tool("one", one), Peer.tool("two", two)).scorer(Adder::score).build();
  }

  private List<Integer> calls() {
    return List.of(one.calls.get(), two.calls.get());
  }
}
