package dev.repairscope.benchmarks.simulated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RoutinePickerTest {
  private static final Set<String> OFFERED =
      Set.of("findAndPut", "cleanAndPut", "heatAndPut", "coolAndPut", "putTwo", "lookUnderLamp");

  @Test
  void threePicksInTwentyFourAreWrong() {
    Task task =
        Task.in("You see a shelf 1. Your task is to: put a hot mug in shelf.").orElseThrow();
    RoutinePicker picker = new RoutinePicker(task, List.of());

    List<String> picks =
        IntStream.range(0, 24_000)
            .mapToObj(
                seed -> picker.pick(OFFERED, new Dice(seed), true).orElseThrow().build().name())
            .toList();

    assertThat(picks).containsAll(OFFERED);
    assertThat(picks.stream().filter("heatAndPut"::equals).count()).isCloseTo(21_000, within(200L));
  }
}
