package dev.repairscope.benchmarks.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.GameGenerator;
import dev.repairscope.benchmarks.simulated.Dice;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class EpisodeTest {
  private final Game heatTask = GameGenerator.generate(1, 3).get(2);

  @Test
  void countsAnActionThatTakesEffectTwiceButNotOneThatIsRefused() {
    Episode episode = new Episode(heatTask, Outages.NONE);
    for (String command : heatTask.walkthrough()) {
      episode.send(command);
      episode.send(command);
    }

    assertThat(episode.tally().solved()).isOne();
    assertThat(episode.tally().repeats()).isOne();
  }

  @Test
  void cannotBeWonAfterTheStepLimit() {
    Episode episode = new Episode(heatTask, Outages.NONE);
    for (int i = 0; i < Episode.MAX_STEPS; i++) {
      episode.send("inventory");
    }

    assertThat(heatTask.walkthrough()).map(episode::send).containsOnly("You are out of steps.");
    assertThat(episode.tally().solved()).isZero();
  }

  @Test
  void aCommandMeetsTheSameOutagesWhateverElseIsSent() {
    Outages outages = new Outages(0.5, new Dice(1));
    Episode quiet = new Episode(heatTask, outages);
    Episode busy = new Episode(heatTask, outages);
    List<String> fates = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      fate(() -> busy.send("look"));
      fates.add(fate(() -> busy.send("inventory")));
      assertThat(fate(() -> quiet.send("inventory"))).isEqualTo(fates.get(i));
    }
    assertThat(fates).contains("answered", "Connection refused", "Read timed out");
  }

  @Test
  void aQuarterOfOutagesStrikeAfterTheEffect() {
    Outages outages = new Outages(0.2, new Dice(1));
    Map<String, Double> shares = new HashMap<>();
    for (int i = 0; i < 10_000; i++) {
      int sending = i;
      AtomicBoolean ran = new AtomicBoolean();
      String fate =
          fate(() -> outages.carry("game", "look", sending, () -> "" + ran.getAndSet(true)));
      shares.merge(fate + " " + ran, 1e-4, Double::sum);
    }

    assertThat(shares).hasSize(4);
    assertThat(shares.get("Connection refused false")).isCloseTo(0.10, within(0.01));
    assertThat(shares.get("Read timed out false")).isCloseTo(0.05, within(0.01));
    assertThat(shares.get("Read timed out true")).isCloseTo(0.05, within(0.01));
  }

  private static String fate(Runnable sending) {
    try {
      sending.run();
      return "answered";
    } catch (UncheckedIOException e) {
      return e.getCause().getMessage();
    }
  }
}
