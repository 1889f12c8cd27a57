package dev.repairscope.benchmarks.alfworld;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class GameGeneratorTest {
  @Property(tries = 30, seed = "1")
  void everyWalkthroughWinsOnItsLastCommand(@ForAll long seed) {
    for (Game game : GameGenerator.generate(seed, 6)) {
      World world = new World(game);
      for (String command : game.walkthrough()) {
        assertThat(world.won()).isFalse();
        assertThat(world.step(command).accepted()).isTrue();
      }
      assertThat(world.won()).isTrue();
    }
  }

  @Example
  void aSeedAlwaysGivesTheSameSeries() {
    assertThat(GameGenerator.generate(7, 12))
        .startsWith(GameGenerator.generate(7, 6).toArray(Game[]::new));
    assertThat(GameGenerator.generate(8, 6).stream().map(Game::items).toList())
        .isNotEqualTo(GameGenerator.generate(7, 6).stream().map(Game::items).toList());
  }

  @Example
  void coversTheSixTaskTypes() {
    assertThat(GameGenerator.generate(1, 6))
        .map(game -> game.goal() instanceof Goal.Put it ? it.count() + "" + it.traits() : "lamp")
        .containsExactly("1[]", "1[IS_CLEAN]", "1[IS_HOT]", "1[IS_COOL]", "2[]", "lamp");
  }
}
