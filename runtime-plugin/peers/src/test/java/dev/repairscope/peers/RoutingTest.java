package dev.repairscope.peers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.langchain4j.exception.AuthenticationException;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.RepairScope;
import dev.repairscope.RetryLaterException;
import dev.repairscope.internal.langchain4j.Core;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoutingTest {
  private final Rig rig = new Rig("");
  private final RetryLaterException outage = new RetryLaterException("down", Duration.ZERO);

  @Test
  void aTaskGoesFromEachPeerToTheNearestHolderOfTheNextAbility() {
    PeerGroup group =
        rig.group(
                signing("far", "check"),
                signing("relay", "other"),
                signing("start", "draft"),
                signing("near", "check"))
            .link("far", "relay")
            .link("relay", "start")
            .link("start", "near")
            .build();

    for (int task = 0; task < 4; task++) {
      assertThat(group.ask("go", "draft", "check")).isEqualTo("near after start");
    }
  }

  @Test
  void aPeerIsJudgedByItsNeighboursAlone() {
    PeerGroup group = rig.three().link("a", "b").scorer(Adder::score).build();
    rig.c.wrong = true;
    Rig.ask(group, 90);

    assertThat(rig.verdicts()).contains(Verdict.REJECTED);
    assertThat(group.state("c")).isEqualTo(PeerState.NORMAL);
  }

  @Test
  void hardFaultsOpenTheBreakerAndNeverTouchTheScores() {
    PeerGroup group = rig.three().scorer(Adder::score).build();
    rig.a.fault = outage;

    assertThat(Rig.ask(group, 60)).isZero();
    assertThat(rig.a.answers).hasValue(5);
    assertThat(rig.verdicts()).containsOnly(Verdict.ACCEPTED);

    rig.a.fault = null;
    rig.now = rig.now.plusSeconds(31);
    Rig.ask(group, 30);
    assertThat(rig.a.answers.get()).isGreaterThanOrEqualTo(15);
  }

  @Test
  void anErrorThatEveryPeerGivesIsTheRequestsAndOpensNoBreaker() {
    PeerGroup group = rig.three().scorer(Adder::score).build();
    RuntimeException missing = new IllegalStateException("no such order");
    Stream.of(rig.a, rig.b, rig.c).forEach(adder -> adder.fault = missing);
    for (int task = 0; task < 10; task++) {
      assertThatThrownBy(() -> group.ask("1+1")).isSameAs(missing);
    }

    rig.b.fault = null;
    rig.c.fault = new AuthenticationException("expired key");
    assertThat(Rig.ask(group, 60)).isZero();
    assertThat(List.of(rig.a.answers.get(), rig.c.answers.get())).containsOnly(15);
  }

  @Test
  void aRefusalIsNotTakenToAnotherPeer() {
    rig.a.fault = new SecurityException("not allowed");

    assertThatThrownBy(() -> rig.three().build().ask("1+1")).isSameAs(rig.a.fault);
    assertThat(rig.b.answers.get() + rig.c.answers.get()).isZero();
  }

  @Test
  void withEveryBreakerOpenTheFailureIsTransient() {
    PeerGroup group = rig.three().build();
    Stream.of(rig.a, rig.b, rig.c).forEach(adder -> adder.fault = outage);
    for (int task = 0; task < 5; task++) {
      assertThatThrownBy(() -> group.ask("1+1")).isSameAs(outage);
    }

    assertThatThrownBy(() -> group.ask("1+1"))
        .isInstanceOf(RetryLaterException.class)
        .hasMessageContaining("circuit breakers are open");
  }

  @Test
  void aProbeThatNobodyCouldScoreIsNotUsed() {
    PeerGroup group = rig.three().build();
    rig.a.wrong = true;
    Rig.askUntil(group, "a", PeerState.ISOLATED);
    rig.b.everyReview = "no idea";
    rig.c.everyReview = "no idea";
    rig.a.answers.set(0);

    assertThat(Rig.ask(group, 30)).isZero();
    assertThat(rig.a.answers).hasValue(3);
  }

  @Test
  void mistakesInAGroupAreNamed() {
    Peer a = Peer.model("a", rig.a);

    assertThatThrownBy(() -> rig.group().build()).hasMessageContaining("has 0 peers");
    assertThatThrownBy(() -> rig.group(a, a).build()).hasMessageContaining("two peers named a");
    assertThatThrownBy(() -> rig.group(a).link("a", "z").build())
        .hasMessage("The group add has no peer \"z\". It has: a.");
    assertThatThrownBy(() -> rig.group(a).build().asChatModel("sum"))
        .hasMessage("The group add has no ability \"sum\". It has: add.");
    assertThatThrownBy(() -> rig.group(a, Peer.tool("t", new AsToolTest.Calculator())).build())
        .hasMessageContaining("Give them the same parameters");
    assertThatThrownBy(() -> Peer.tool("t", new Object()))
        .hasMessageContaining("declares 0 @Tool methods");
    assertThatThrownBy(() -> Peer.model("a\nb", rig.a))
        .hasMessageContaining("\"a\\nb\" cannot name a peer");
    assertThatThrownBy(() -> new Rig("peers: {window: 2, min-scores: 3}").three().build())
        .hasMessageContaining("lower min-scores to 2");
    assertThatThrownBy(() -> new Rig("peers:\n  fail-at: 0,4"))
        .hasMessageContaining("peers.fail-at")
        .hasMessageContaining("decimal point");
  }

  @Test
  void theReferencePolicyShowsTheRealDefaults() {
    RepairScope reference =
        RepairScope.fromYaml(
            Path.of(System.getProperty("repairscope.root"), "policies/reference.yaml"));

    assertThat(Settings.of(Core.of(reference).policy(), "add"))
        .isEqualTo(Settings.of(Core.of(rig.scope).policy(), "add"));
  }

  private static Peer signing(String name, String ability) {
    return Peer.agent(name, request -> request.endsWith("start") ? name + " after start" : name)
        .abilities(ability);
  }
}
