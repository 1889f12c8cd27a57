package dev.repairscope.peers;

import static dev.repairscope.peers.PeerState.ISOLATED;
import static dev.repairscope.peers.PeerState.NORMAL;
import static dev.repairscope.peers.PeerState.WATCHED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.Effect;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HealthTest {
  private static final Set<Verdict> STATES =
      Set.of(Verdict.NORMAL, Verdict.WATCHED, Verdict.ISOLATED);

  @ParameterizedTest
  @ValueSource(strings = {"paper", "adaptive"})
  void aBadPeerIsWatchedIsolatedProbedAndBroughtBackByWayOfWatched(String method) {
    Rig rig = new Rig("peers: {method: " + method + "}");
    PeerGroup group = rig.three().build();
    Rig.ask(group, 30);
    rig.a.wrong = true;
    Rig.askUntil(group, "a", ISOLATED);

    rig.a.answers.set(0);
    rig.a.reviews.set(0);
    assertThat(Rig.ask(group, 100)).isZero();
    assertThat(rig.a.answers).as("probes").hasValue(10);
    assertThat(rig.a.reviews).hasValue(0);

    rig.a.wrong = false;
    Rig.askUntil(group, "a", NORMAL);
    assertThat(
            rig.judged().stream()
                .filter(event -> STATES.contains(event.verdict()))
                .map(event -> event.peer() + " " + event.verdict()))
        .containsExactly("a WATCHED", "a ISOLATED", "a WATCHED", "a NORMAL");
  }

  @Test
  void thePapersRuleGivesTheFiguresWorkedByHand() {
    Rig rig = new Rig(Rig.PAPER);
    PeerGroup group =
        rig.three().scorer((ability, request, output) -> output.equals("-1") ? 0.5 : 1).build();
    Rig.ask(group, 30);
    rig.a.wrong = true;

    // After n bad scores its mean shortfall is n / 16. The pool's median is then -(1 + ... + n-1) /
    // 256
    // while it still counts as a reference, so z is 0.6, 1.3, 2.0 (just under), 2.6 and 3.2.
    assertThat(Rig.askUntil(group, "a", WATCHED)).isEqualTo(4);
    assertThat(Rig.askUntil(group, "a", ISOLATED)).isEqualTo(9);
    assertThat(rig.judged().get(rig.judged().size() - 1).reason())
        .isEqualTo("its latest scores average 0.69 against its neighbours' 1.00 (z = 3.2)");
  }

  @Test
  void aWatchedPeerAlwaysMeetsTheCommittee() {
    Rig rig = new Rig("");
    PeerGroup group = rig.three().build();
    Rig.ask(group, 30);
    rig.a.wrong = true;
    Rig.askUntil(group, "a", WATCHED);
    rig.a.wrong = false;
    rig.events.clear();
    Rig.ask(group, 3);

    assertThat(rig.judged())
        .filteredOn(event -> event.peer().equals("a"))
        .first()
        .returns(4 * 110L, event -> event.tokens().total());
  }

  @Test
  void aWatchedPeerThatFailsAgainGetsTheNextTaskButNotForEver() {
    Rig rig = new Rig("peers: {isolation-odds: 1000000}");
    PeerGroup group = rig.three().build();
    Rig.ask(group, 30);
    rig.a.wrong = true;
    Rig.askUntil(group, "a", WATCHED);
    rig.a.answers.set(0);
    assertThat(Rig.askUntil(group, "a", ISOLATED)).isEqualTo(rig.a.answers.get()).isGreaterThan(1);

    Rig lenient = new Rig("peers: {isolate-at: 100}");
    PeerGroup watching = lenient.three().build();
    Rig.ask(watching, 30);
    lenient.a.wrong = true;
    Rig.ask(watching, 30);
    lenient.a.answers.set(0);
    Rig.ask(watching, 30);
    assertThat(watching.state("a")).isEqualTo(WATCHED);
    assertThat(lenient.a.answers).hasValue(10);
  }

  @Test
  void aGroupOfOneIsScoredButNeverIsolated() {
    Rig rig = new Rig("peers: {groups: {add: {fixed-threshold: 0.5}}}");
    rig.a.wrong = true;
    PeerGroup scored = rig.group(Peer.model("a", rig.a)).scorer(Adder::score).build();

    assertThat(Rig.ask(scored, 20)).isEqualTo(20);
    assertThat(scored.state("a")).isEqualTo(WATCHED);
    assertThat(rig.a.answers).hasValue(20);
    assertThat(rig.group(Peer.model("a", rig.a)).build().ask("2+3")).isEqualTo("-1");
    assertThat(rig.verdicts()).endsWith(Verdict.UNREVIEWED);
  }

  @Test
  void inAGroupOfTwoTheOneWhoIsLeftStaysWhateverItDoes() {
    Rig rig = new Rig("");
    PeerGroup group =
        rig.group(Peer.model("a", rig.a), Peer.model("b", rig.b)).scorer(Adder::score).build();
    Rig.ask(group, 20);
    rig.a.wrong = true;
    Rig.askUntil(group, "a", ISOLATED);
    rig.b.wrong = true;

    assertThat(Rig.ask(group, 50)).isEqualTo(50);
    assertThat(group.state("b")).isEqualTo(NORMAL);
  }

  @Test
  void peersThatDegradeTogetherAreNotIsolatedAndTheirOutputsFail() {
    Rig rig = new Rig("");
    PeerGroup group = rig.three().scorer(Adder::score).build();
    Rig.ask(group, 30);
    Stream.of(rig.a, rig.b, rig.c).forEach(adder -> adder.wrong = true);

    assertThat(Rig.ask(group, 60)).isEqualTo(60);
    assertThat(rig.verdicts()).doesNotContain(Verdict.ISOLATED, Verdict.CORRECTED);
  }

  @Test
  void aPeerBadAtOneTypeOfTaskKeepsTheOthers() {
    Rig rig = new Rig("");
    Peer picky =
        Peer.agent("a", request -> request.startsWith("hard") ? "-1" : Adder.sumIn(request))
            .effect(Effect.READ);
    PeerGroup group =
        rig.group(picky, Peer.model("b", rig.b), Peer.model("c", rig.c))
            .scorer(Adder::score)
            .taskType(request -> request.substring(0, 4))
            .build();
    for (int task = 0; task < 60; task++) {
      group.ask("hard 1+1");
      group.ask("easy 1+1");
    }

    assertThat(group.state("a", "add", "hard")).isEqualTo(ISOLATED);
    assertThat(group.state("a", "add", "easy")).isEqualTo(NORMAL);
  }

  @Test
  void whenSamplingATrustedPeerIsReviewedOnceInFourUntilTheFirstDoubt() {
    Rig rig = new Rig("peers: {audit-every: 4}");
    PeerGroup group = rig.three().build();
    Rig.ask(group, 9);
    assertThat(rig.judged()).hasSize(9);
    Rig.ask(group, 120);
    assertThat(rig.judged()).hasSize(9 + 30);

    rig.a.wrong = true;
    assertThat(Rig.ask(group, 120)).as("outputs that slip through before the audit").isEqualTo(3);
    rig.events.clear();
    Rig.ask(group, 20);
    assertThat(rig.judged()).filteredOn(event -> event.verdict() != Verdict.CORRECTED).hasSize(20);
  }

  @Test
  void luckAloneIsolatesUnderThePapersRuleButNotUnderTheAdaptiveOne() {
    assertThat(isolationsByLuck("paper")).isGreaterThan(5);
    assertThat(isolationsByLuck("adaptive")).isZero();
  }

  private static long isolationsByLuck(String method) {
    Rig rig = new Rig("peers: {method: " + method + "}");
    Random luck = new Random(1);
    Rig.ask(
        rig.three().scorer((ability, request, output) -> luck.nextInt(10) == 0 ? 0.25 : 1).build(),
        3_000);
    return rig.verdicts().stream().filter(Verdict.ISOLATED::equals).count();
  }

  @Property(tries = 30, seed = "1")
  void someHolderIsAlwaysLeftAndAllComeBackOnceWell(@ForAll long seed) {
    Rig rig =
        new Rig(
            List.of("", Rig.PAPER, "peers: {fixed-threshold: 0.6}").get(Math.floorMod(seed, 3)));
    Random random = new Random(seed);
    PeerGroup group = rig.three().scorer(Adder::score).build();
    for (int spell = 0; spell < 8; spell++) {
      Stream.of(rig.a, rig.b, rig.c).forEach(adder -> adder.wrong = random.nextBoolean());
      for (int task = 0; task < 15; task++) {
        Rig.ask(group, 1);
        assertThat(Stream.of("a", "b", "c").map(group::state)).anyMatch(state -> state != ISOLATED);
      }
    }
    Stream.of(rig.a, rig.b, rig.c).forEach(adder -> adder.wrong = false);
    Rig.ask(group, 150);
    assertThat(Stream.of("a", "b", "c").map(group::state)).containsOnly(NORMAL);
  }

  @Test
  void manyThreadsGetRightAnswersAndFindTheBadPeer() throws Exception {
    Rig rig = new Rig("");
    PeerGroup group = rig.three().scorer(Adder::score).build();
    rig.b.wrong = true;
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<Integer> wrong :
          threads.invokeAll(Collections.<Callable<Integer>>nCopies(8, () -> Rig.ask(group, 100)))) {
        assertThat(wrong.get()).isZero();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(Stream.of("a", "b", "c").map(group::state))
        .containsExactly(NORMAL, ISOLATED, NORMAL);
  }
}
