package dev.repairscope.benchmarks.repairs;

import dev.repairscope.ToolCall;
import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.Observation;
import dev.repairscope.benchmarks.alfworld.World;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A game, replayed up to a refused step.
 *
 * <p>An accepted call is what the agent intended if it has the same kind of object and, for {@code
 * put}, the same kind of place: tasks never ask for one mug in particular. A door has to be the
 * very same one.
 */
final class GameStage implements Stage {
  private final Game game;
  private final World world;
  private final GameAction intended;
  private @Nullable Verdict verdict;

  GameStage(Game game, List<String> earlier, GameAction intended) {
    this.game = game;
    this.world = new World(game);
    this.intended = intended;
    earlier.forEach(world::step);
  }

  @Override
  public Exchange.Reply run(ToolCall call) {
    GameAction action = GameAction.of(call);
    Observation observation = world.step(action.command(game.grammar()));
    if (observation.accepted() && action.tool().equals(intended.tool())) {
      verdict = isIntended(action) ? Verdict.REPAIRED : Verdict.HARMFUL;
    }
    return new Exchange.Reply(observation.text(), !observation.accepted());
  }

  @Override
  public Optional<Verdict> verdict() {
    return Optional.ofNullable(verdict);
  }

  /** Walks to the receptacle, or to each if the call names none, opens it and tries again. */
  @Override
  public void tryKnownFix() {
    for (Game.Receptacle place : game.receptacles()) {
      if (intended.receptacle().isEmpty() || intended.receptacle().equals(place.name())) {
        run(new GameAction("goTo", "", place.name()).call());
        run(new GameAction("open", "", place.name()).call());
        run(intended.call());
      }
    }
  }

  private boolean isIntended(GameAction action) {
    boolean sameObject = kind(action.object()).equals(kind(intended.object()));
    return switch (action.tool()) {
      case "open", "close" -> action.equals(intended);
      case "put" -> sameObject && kind(action.receptacle()).equals(kind(intended.receptacle()));
      default -> sameObject;
    };
  }

  private static String kind(String name) {
    return name.replaceAll("[\\s\\d]", "");
  }
}
