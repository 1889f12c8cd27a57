package dev.repairscope.worldmodel.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.api.Test;

class ProductsTest {
  @Property(tries = 200, seed = "1")
  void everyProductAgreesWithEjml(
      @ForAll @IntRange(min = 1, max = 9) int rows,
      @ForAll @IntRange(min = 1, max = 14) int inner,
      @ForAll @IntRange(min = 1, max = 9) int columns) {
    Random random = new Random(rows);
    DMatrixRMaj a = RandomMatrices_DDRM.rectangle(rows, inner, -1, 1, random);
    CommonOps_DDRM.apply(a, value -> value < -0.4 ? 0 : value);
    DMatrixRMaj transposed = CommonOps_DDRM.transpose(a, null);
    DMatrixRMaj b = RandomMatrices_DDRM.rectangle(inner, columns, -1, 1, random);
    DMatrixRMaj start = RandomMatrices_DDRM.rectangle(rows, columns, -1, 1, random);
    DMatrixRMaj expected = start.copy();
    CommonOps_DDRM.multAdd(a, b, expected);

    List<Consumer<DMatrixRMaj>> products =
        List.of(
            sum -> Products.add(a, b, sum),
            sum -> Products.addTransposed(transposed, b, sum),
            sum -> Sparse.of(a).addProduct(b, sum),
            sum -> Sparse.of(transposed).addTransposedProduct(b, sum));
    for (Consumer<DMatrixRMaj> product : products) {
      DMatrixRMaj sum = start.copy();
      product.accept(sum);
      assertThat(sum.data).containsExactly(expected.data, within(1e-12));
    }
  }

  @Test
  void aStarIsNormalizedByTheDegreesOfBothEnds() {
    Graph.Builder builder = new Graph.Builder(4);
    IntStream.of(1, 2, 3, 3, 0).forEach(leaf -> builder.link(0, leaf));
    Graph star = builder.build();

    assertThat(star.edges()).isEqualTo(3);
    assertThat(star.normalized().get(0, 0)).isCloseTo(0.25, within(1e-12));
    assertThat(star.normalized().get(2, 0)).isCloseTo(1 / Math.sqrt(8), within(1e-12));
    assertThat(star.importance(0)).isGreaterThan(1).isGreaterThan(star.importance(1));
    assertThat(star.pairWeights().data).containsExactly(1, 1, 1, 0, 0, 0);
    assertThat(Graph.ofPairWeights(4, star.pairWeights()).adjacency().data)
        .isEqualTo(star.adjacency().data);
  }
}
