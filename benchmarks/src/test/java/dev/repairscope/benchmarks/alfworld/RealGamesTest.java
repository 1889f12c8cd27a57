package dev.repairscope.benchmarks.alfworld;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the environment to ALFWorld's published games and to logs of real agents playing them. */
class RealGamesTest {
  private static final Path DATA = Path.of(System.getProperty("repairscope.data", ""), "data");
  private static Map<String, Game> games;

  @BeforeAll
  static void readGames() {
    Path folder = DATA.resolve("alfworld/json_2.1.1");
    assumeTrue(Files.isDirectory(folder), "ALFWorld's games are not in " + folder);
    games =
        GameFiles.readAll(folder, Integer.MAX_VALUE).stream()
            .collect(Collectors.toMap(Game::id, game -> game));
  }

  @Test
  void everyWalkthroughWinsOnItsLastCommand() {
    assertThat(games).hasSize(274);
    for (Game game : games.values()) {
      World world = new World(game);
      for (String command : game.walkthrough()) {
        assertThat(world.won()).as("%s before %s", game.id(), command).isFalse();
        world.step(command);
      }
      assertThat(world.won()).as(game.id()).isTrue();
    }
  }

  @Test
  void reproducesEveryLoggedObservationAndOutcome() throws IOException {
    int observations = 0;
    for (JsonNode episode : episodes()) {
      String id = episode.get("id").asText();
      World world = new World(gameOf(episode));
      assertThat(episode.get("initial").asText().replace("\n\n", "\n"))
          .as(id)
          .endsWith(world.introduction().replace("\n\n", "\n"));
      for (JsonNode step : episode.get("steps")) {
        String action = step.get("action").asText();
        assertThat(asLogged(world.step(action).text(), episode.get("arrival").asText()))
            .as("%s: %s", id, action)
            .isEqualTo(step.get("observation").asText());
        observations++;
      }
      assertThat(world.won()).as(id).isEqualTo(episode.get("success").asBoolean());
    }
    assertThat(observations).isEqualTo(8222);
  }

  private static Game gameOf(JsonNode episode) {
    String path = episode.get("game").asText();
    Game game = games.get(path.substring(path.indexOf('/') + 1));
    return new Game(
        game.id(),
        episode.get("grammar").asText().equals("put") ? Grammar.PUT : Grammar.MOVE,
        game.task(),
        game.goal(),
        game.start(),
        game.receptacles(),
        game.items(),
        List.of());
  }

  /** Some harnesses edited the arrival sentence before they logged it. */
  private static String asLogged(String observation, String arrival) {
    return switch (arrival) {
      case "dropped" -> observation.replaceFirst("^You arrive at loc \\d+\\. ", "");
      case "the location" -> observation.replaceFirst("loc \\d+", "the location");
      default -> observation;
    };
  }

  private static List<JsonNode> episodes() throws IOException {
    Path folder = DATA.resolve("alfworld-runs");
    assumeTrue(Files.isDirectory(folder), "The agents' logs are not in " + folder);
    ObjectMapper json = new ObjectMapper();
    List<JsonNode> episodes = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jsonl.gz")).toList()) {
        try (InputStream log = new GZIPInputStream(Files.newInputStream(file))) {
          for (String line : new String(log.readAllBytes(), UTF_8).lines().toList()) {
            episodes.add(json.readTree(line));
          }
        }
      }
    }
    return episodes;
  }
}
