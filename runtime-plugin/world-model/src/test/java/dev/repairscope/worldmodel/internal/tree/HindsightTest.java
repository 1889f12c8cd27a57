package dev.repairscope.worldmodel.internal.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import java.util.List;
import org.junit.jupiter.api.Test;

class HindsightTest {
  @Test
  void aRecoveryPointsAtWhatItUsedAndWhatItDidAgain() {
    CallingTree run =
        Runs.of(
            List.of("card", "order", "card", "weather", "pay!", "card", "pay", "ship"),
            new Edge(2, 7, EdgeType.DATA_FLOW),
            new Edge(4, 8, EdgeType.DATA_FLOW));

    assertThat(Hindsight.lessons(run))
        .singleElement()
        .satisfies(
            lesson -> {
              assertThat(lesson.failedId()).isEqualTo(5);
              assertThat(lesson.involved()).containsExactlyInAnyOrder(2, 3);
            });
  }

  @Test
  void aLessonsTreeKnowsNothingOfTheFuture() {
    CallingTree run = Runs.of(List.of("card", "pay!", "pay"), new Edge(1, 3, EdgeType.DATA_FLOW));

    assertThat(Hindsight.lessons(run).get(0).tree()).isEqualTo(Runs.of(List.of("card", "pay!")));
  }

  @Test
  void aFailureWithNoRecoveryTeachesNothing() {
    assertThat(Hindsight.lessons(Runs.of(List.of("card", "pay!", "card", "pay!")))).isEmpty();
  }
}
