package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.Observation;
import dev.repairscope.benchmarks.alfworld.World;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** One game as the tools reach it: through outages, under a step limit, with a tally kept. */
final class Episode {
  /** ALFWorld's own limit. Every command that reaches the game counts, a repair's too. */
  static final int MAX_STEPS = 50;

  private static final String WON = "The task is complete.";
  private static final String LOST = "You are out of steps.";
  private static final Pattern ACTS_ON_OBJECT =
      Pattern.compile("(take|move|put|clean|heat|cool|use) ");

  private final Game game;
  private final World world;
  private final Outages outages;
  private final Map<String, Integer> sendings = new HashMap<>();
  private final Map<String, Long> refusals = new TreeMap<>();
  private String lastEffect = "";
  private int steps;
  private int repeats;

  Episode(Game game, Outages outages) {
    this.game = game;
    this.world = new World(game);
    this.outages = outages;
  }

  Game game() {
    return game;
  }

  String introduction() {
    return world.introduction();
  }

  String send(String command) {
    int sending = sendings.merge(command, 1, Integer::sum);
    return outages.carry(game.id(), command, sending, () -> step(command));
  }

  Play tally() {
    return new Play(1, world.won() ? 1 : 0, steps, repeats, refusals);
  }

  private String step(String command) {
    if (world.won() || steps == MAX_STEPS) {
      return world.won() ? WON : LOST;
    }
    steps++;
    Observation observation = world.step(command);
    if (observation.refusal() != null) {
      refusals.merge(observation.refusal().name().toLowerCase(Locale.ROOT), 1L, Long::sum);
    } else if (ACTS_ON_OBJECT.matcher(command).lookingAt()) {
      repeats += command.equals(lastEffect) ? 1 : 0;
      lastEffect = command;
    }
    return world.won() ? observation.text() + " " + WON : observation.text();
  }
}
