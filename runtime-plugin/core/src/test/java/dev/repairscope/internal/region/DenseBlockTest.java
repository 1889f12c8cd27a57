package dev.repairscope.internal.region;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DenseBlockTest {
  /** A path of n nodes has the radius 2·cos(π / (n + 1)), which power iteration only nears. */
  @ParameterizedTest
  @ValueSource(ints = {3, 9, 16})
  void aChainOfSuspectsIsSolvedExactly(int size) {
    FailureGraph.Builder chain = new FailureGraph.Builder(size);
    for (int v = 1; v < size; v++) {
      chain.edge(v - 1, v, 0, false);
      chain.edge(v, v - 1, 0, false);
    }

    Spectrum spectrum = Spectrum.of(chain.build(0, 1).spreading(), 0);

    assertThat(spectrum.radius()).isCloseTo(2 * Math.cos(Math.PI / (size + 1)), within(1e-12));
    assertThat(IntStream.range(0, size).mapToDouble(spectrum::relief).sum())
        .isCloseTo(spectrum.radius(), within(1e-12));
  }
}
