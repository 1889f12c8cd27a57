package dev.repairscope.benchmarks.alfworld;

import static dev.repairscope.benchmarks.alfworld.SampleGame.PROBLEM;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.repairscope.benchmarks.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GameFilesTest {
  @TempDir Path folder;

  @Test
  void skipsTrialsThatAreUnsolvableOrHaveNoGame() throws IOException {
    SampleGame.write(folder.resolve("task/a"), SampleGame.json(Grammar.MOVE, PROBLEM, false));
    SampleGame.write(folder.resolve("task/b"), "{}");
    Files.createDirectories(folder.resolve("task/c"));
    SampleGame.write(folder.resolve("task/e"), Grammar.PUT);
    SampleGame.write(folder.resolve("task/d"), Grammar.MOVE);

    assertThat(GameFiles.readAll(folder, 9)).map(Game::id).containsExactly("task/d", "task/e");
    assertThat(GameFiles.readAll(folder, 1)).map(Game::id).containsExactly("task/d");
  }

  @Test
  void readsFilesSavedWithAByteOrderMark() throws IOException {
    Path file = SampleGame.write(folder, Grammar.MOVE);
    Game clean = GameFiles.read(file);
    String json = Files.readString(file);

    assertThat(GameFiles.read(Files.writeString(file, "\uFEFF" + json + "\r\n"))).isEqualTo(clean);
    assertThat(GameFiles.read(Files.writeString(file, json, UTF_16))).isEqualTo(clean);
  }

  @Test
  void namesAFolderThatIsMissingOrEmpty() {
    assertThatThrownBy(() -> GameFiles.readAll(folder.resolve("nowhere"), 1))
        .hasMessageContaining("nowhere: no such folder");
    assertThatThrownBy(() -> GameFiles.readAll(folder, 1))
        .hasMessageContaining(folder + ": holds no solvable game.tw-pddl");
  }

  static Stream<Arguments> brokenGames() throws IOException {
    return Stream.of(
        arguments("", "it is empty"),
        arguments("{\"grammar\": \"cut", "cut off at line 1"),
        arguments("{\"solvable\": true}", "no text under \"grammar\""),
        arguments(with(PROBLEM.substring(0, 500)), "as if cut off"),
        arguments(with(PROBLEM + ")"), "closes nothing"),
        arguments(with("(".repeat(100_000)), "nests deeper"),
        arguments(with(PROBLEM.replace(":goal", ":aim")), "no (:goal"),
        arguments(with(PROBLEM.replace("agent1 loc_bar_d", "agent1 loc_bar_z")), "'loc_bar_z'"),
        arguments(with(PROBLEM.replace("(objectType ?o EggType)", "")), "six task types"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("brokenGames")
  void namesABrokenGameAndItsFault(String content, String cause) throws IOException {
    Path file = SampleGame.write(folder, content);

    assertThatThrownBy(() -> GameFiles.read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(file.toString(), cause);
  }

  private static String with(String problem) throws IOException {
    return SampleGame.json(Grammar.MOVE, problem, true);
  }
}
