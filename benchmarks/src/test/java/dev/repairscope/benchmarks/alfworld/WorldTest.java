package dev.repairscope.benchmarks.alfworld;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorldTest {
  private static final String HOLD_EGG = "go to sinkbasin 1; take egg 1 from sinkbasin 1; ";

  @TempDir Path folder;
  private World world;

  @BeforeEach
  void start() throws IOException {
    world = new World(GameFiles.read(SampleGame.write(folder, Grammar.MOVE)));
  }

  private Observation play(String commands) {
    List<String> all = List.of(commands.split("; "));
    all.subList(0, all.size() - 1).forEach(world::step);
    return world.step(all.get(all.size() - 1));
  }

  @Test
  void opensWithTheRoomAndTheTask() {
    assertThat(world.introduction())
        .isEqualTo(
            """
            You are in the middle of a room. Looking quickly around you, you see a drawer 2, \
            a drawer 1, a microwave 1, and a sinkbasin 1.

            Your task is to: put a hot egg in drawer.\
            """);
  }

  @Test
  void isWonOnlyOnceTheObjectIsBothTreatedAndPlaced() {
    play(HOLD_EGG + "go to drawer 1; open drawer 1; move egg 1 to drawer 1");
    assertThat(world.won()).isFalse();
    play("take egg 1 from drawer 1; go to microwave 1; heat egg 1 with microwave 1");
    assertThat(world.won()).isFalse();
    assertThat(play("go to drawer 1; move egg 1 to drawer 1").text())
        .isEqualTo("You move the egg 1 to the drawer 1.");
    assertThat(world.won()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "look | You are in the middle of a room. Looking quickly around you, you see nothing.",
        "go to drawer 1; look | You are facing the drawer 2, and drawer 1. Next to it, you see"
            + " nothing.",
        "go to drawer 1; open drawer 1 | You open the drawer 1. The drawer 1 is open. In it, you"
            + " see nothing.",
        "go to drawer 1; open drawer 2; take mug 1 from drawer 2; examine mug 1"
            + " | This is a normal mug 1. In it, you see"
            + " nothing.",
        HOLD_EGG
            + "go to drawer 1; open drawer 1; open drawer 2; move egg 1 to drawer 1;"
            + " take egg 1 from drawer 1; move egg 1 to drawer 2; look"
            + " | You are facing the drawer 2, and drawer 1. Next to it, you see a egg 1.",
        "go to drawer 1; use desklamp 1; use desklamp 1 | You turn on the desklamp 1.",
        HOLD_EGG + "inventory | You are carrying: a egg 1.",
        HOLD_EGG + "examine egg 1 | There's nothing special about egg 1.",
        HOLD_EGG + "clean egg 1 with sinkbasin 1; examine egg 1 | This is a clean egg 1.",
        "go to sinkbasin 1; take knife 1 from sinkbasin 1; slice egg 1 with knife 1;"
            + " move knife 1 to sinkbasin 1; take egg 1 from sinkbasin 1; examine egg 1"
            + " | This is a sliced egg 1."
      })
  void describes(String commands, String observation) {
    assertThat(play(commands).text()).isEqualTo(observation);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dance | SYNTAX",
        HOLD_EGG + "put egg 1 in/on sinkbasin 1 | SYNTAX",
        "go to sinkbasin 1; examine egg 1 | NOT_HOLDING",
        "go to drawer 3 | WRONG_NAME",
        "go to sinkbasin 1; take mug 1 from sinkbasin 1 | WRONG_NAME",
        "take egg 1 from sinkbasin 1 | NOT_AT_LOCATION",
        HOLD_EGG + "go to drawer 1; move egg 1 to drawer 1 | RECEPTACLE_CLOSED",
        HOLD_EGG + "take egg 2 from sinkbasin 1 | HANDS_FULL",
        HOLD_EGG + "clean egg 2 with sinkbasin 1 | NOT_HOLDING",
        "go to drawer 1; go to drawer 2 | ALREADY_SO",
        "go to sinkbasin 1; open sinkbasin 1 | NOT_APPLICABLE",
        HOLD_EGG + "heat egg 1 with sinkbasin 1 | NOT_APPLICABLE",
        HOLD_EGG + "move egg 1 to sinkbasin 1 | NOT_APPLICABLE"
      })
  void refusesWithoutSayingWhy(String commands, FailedPrecondition cause) {
    assertThat(play(commands)).isEqualTo(new Observation("Nothing happens.", cause));
  }

  @Test
  void thePutGrammarHasItsOwnWordsAndNoHelp() throws IOException {
    assertThat(play("help").text()).contains("move (object) to (receptacle)");
    world = new World(GameFiles.read(SampleGame.write(folder, Grammar.PUT)));
    assertThat(play("help").accepted()).isFalse();
    assertThat(play(HOLD_EGG + "go to drawer 1").text())
        .isEqualTo("You arrive at loc 4. The drawer 1 is closed.");
    assertThat(play("open drawer 1; put egg 1 in/on drawer 1").text())
        .isEqualTo("You put the egg 1 in/on the drawer 1.");
  }
}
