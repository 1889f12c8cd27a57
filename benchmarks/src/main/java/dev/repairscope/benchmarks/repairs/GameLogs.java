package dev.repairscope.benchmarks.repairs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.repairscope.Effect;
import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.alfworld.GameFiles;
import dev.repairscope.benchmarks.alfworld.Grammar;
import dev.repairscope.benchmarks.alfworld.Observation;
import dev.repairscope.benchmarks.alfworld.World;
import dev.repairscope.benchmarks.compare.Household;
import dev.repairscope.benchmarks.regions.JsonLines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the refused steps in logged ALFWorld episodes by playing them again.
 *
 * <p>Left out are commands that typed tools cannot send, a command that was refused before in the
 * episode, refused walks (nearly always to where the player stands), and a step whose game and
 * history another episode shares. Failures that nothing can mend stay in.
 */
final class GameLogs {
  static final String SOURCE = "alfworld-runs";

  private static final List<ToolSpecification> TOOLS =
      ToolSpecifications.toolSpecificationsFrom(Household.class);
  private static final Map<String, Effect> EFFECTS =
      Map.of(
          "examine", Effect.READ,
          "inventory", Effect.READ,
          "goTo", Effect.IDEMPOTENT,
          "open", Effect.IDEMPOTENT,
          "close", Effect.IDEMPOTENT,
          "take", Effect.IDEMPOTENT,
          "put", Effect.IDEMPOTENT);

  private final Path gameFolder;
  private final Map<String, Game> games = new HashMap<>();
  private final Set<String> histories = new HashSet<>();

  private GameLogs(Path gameFolder) {
    this.gameFolder = gameFolder;
  }

  static List<LoggedFailure> read(List<Path> files, Path gameFolder) {
    GameLogs logs = new GameLogs(gameFolder);
    return files.stream()
        .flatMap(file -> JsonLines.read(file, logs::failures).stream())
        .flatMap(List::stream)
        .toList();
  }

  private List<LoggedFailure> failures(JsonNode episode) {
    String name = text(episode, "game");
    Game game =
        inGrammar(
            games.computeIfAbsent(name, it -> GameFiles.read(gameFolder.resolve(it))), episode);
    World world = new World(game);
    List<LoggedFailure> failures = new ArrayList<>();
    List<Exchange> steps = new ArrayList<>();
    List<String> commands = new ArrayList<>();
    Set<String> refused = new HashSet<>();
    for (JsonNode step : JsonLines.field(episode, "steps", JsonNode::isArray, "a list")) {
      String command = text(step, "action").strip();
      List<String> earlier = List.copyOf(commands);
      commands.add(command);
      Observation seen = world.step(command);
      Optional<GameAction> typed = GameAction.parse(command, game.grammar());
      if (typed.isEmpty()) {
        continue;
      }
      GameAction action = typed.get();
      steps.add(
          new Exchange(
              step.path("thought").asText(""),
              action.call(),
              new Exchange.Reply(seen.text(), !seen.accepted())));
      if (!seen.accepted()
          && !action.tool().equals("goTo")
          && refused.add(command)
          && histories.add(name + commands)) {
        failures.add(
            new LoggedFailure(
                SOURCE,
                text(episode, "id") + "#" + commands.size(),
                name,
                List.of(),
                new World(game).introduction(),
                List.copyOf(steps),
                TOOLS,
                EFFECTS,
                Set.of("goTo", "open"),
                List.of(),
                () -> new GameStage(game, earlier, action)));
      }
    }
    return failures;
  }

  /** The two published wordings of a game have the same room and task. */
  private static Game inGrammar(Game game, JsonNode episode) {
    Grammar grammar = episode.path("grammar").asText().equals("put") ? Grammar.PUT : Grammar.MOVE;
    return new Game(
        game.id(),
        grammar,
        game.task(),
        game.goal(),
        game.start(),
        game.receptacles(),
        game.items(),
        List.of());
  }

  private static String text(JsonNode object, String field) {
    return JsonLines.field(object, field, JsonNode::isTextual, "text").asText();
  }
}
