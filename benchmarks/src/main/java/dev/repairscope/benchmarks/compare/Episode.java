package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.Observation;
import dev.repairscope.benchmarks.alfworld.World;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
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
  private final int maxSteps;
  private final List<String> log = new ArrayList<>();
  private final Map<String, Integer> sendings = new HashMap<>();
  private final Map<String, Long> refusals = new TreeMap<>();
  private String lastEffect = "";
  private int steps;
  private int repeats;

  Episode(Game game, Outages outages) {
    this(game, outages, MAX_STEPS);
  }

  Episode(Game game, Outages outages, int maxSteps) {
    this.maxSteps = maxSteps;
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
    try {
      return outages.carry(game.id(), command, sending, () -> logged(command));
    } catch (UncheckedIOException outage) {
      note("outage on '" + command + "': " + outage.getMessage());
      throw outage;
    }
  }

  /** Adds to the trace something that the game did not see. */
  void note(String text) {
    log.add("[" + text + "]");
  }

  GameTrace trace() {
    return new GameTrace(game.id(), game.task(), world.won(), steps, List.copyOf(log));
  }

  Play tally() {
    return new Play(1, world.won() ? 1 : 0, steps, repeats, refusals);
  }

  private String logged(String command) {
    String result = step(command);
    log.add("> " + command);
    log.add(result);
    return result;
  }

  private String step(String command) {
    if (world.won() || steps == maxSteps) {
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
