package dev.repairscope.properties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The same random agent meets the same faults on stock LangChain4j and through RepairScope. */
class DifferentialTest {
  @Test
  void bothDoTheSameUnlessANamedDifferenceApplies() {
    assertThat(Sweep.unexplained(Divergence.class)).isEmpty();
  }

  @Test
  void everyKnownFailureStillOccurs() {
    assumeTrue(Calling.HAS_ASYNC && Bookings.isSupported(), "Some need a newer LangChain4j");

    List<String> withoutExample =
        Stream.of(KnownFailure.values())
            .filter(failure -> !new Trial(failure.example).knownFailures.contains(failure))
            .map(Enum::name)
            .toList();

    assertThat(Sweep.neverReached(withoutExample))
        .as("Known failures that are mended, and must be deleted")
        .isEmpty();
  }
}
