package dev.repairscope.worldmodel.internal.graph;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.ejml.data.DMatrixRMaj;

/** An immutable sparse matrix in compressed rows. Each row's entries are in column order. */
public final class Sparse {
  private final int columns;
  private final int[] starts;
  private final int[] indexes;
  private final double[] values;

  private Sparse(int columns, int[] starts, int[] indexes, double[] values) {
    this.columns = columns;
    this.starts = starts;
    this.indexes = indexes;
    this.values = values;
  }

  /** A function of an entry and its place. */
  @FunctionalInterface
  public interface EntryFunction {
    double apply(int row, int column, double value);
  }

  /** The entries of a dense matrix that are not zero. */
  public static Sparse of(DMatrixRMaj dense) {
    int[] starts = new int[dense.numRows + 1];
    int[] indexes = new int[dense.getNumElements()];
    double[] values = new double[indexes.length];
    int count = 0;
    for (int i = 0; i < dense.numRows; i++) {
      for (int j = 0; j < dense.numCols; j++) {
        indexes[count] = j;
        values[count] = dense.unsafe_get(i, j);
        count += values[count] == 0 ? 0 : 1;
      }
      starts[i + 1] = count;
    }
    return new Sparse(
        dense.numCols, starts, Arrays.copyOf(indexes, count), Arrays.copyOf(values, count));
  }

  public int rows() {
    return starts.length - 1;
  }

  public int columns() {
    return columns;
  }

  /** How many entries are stored. */
  public int entries() {
    return values.length;
  }

  /** The number of a row's first entry. Its last is just before the next row's first. */
  public int start(int row) {
    return starts[row];
  }

  public int column(int entry) {
    return indexes[entry];
  }

  public double value(int entry) {
    return values[entry];
  }

  public double get(int row, int column) {
    int entry = Arrays.binarySearch(indexes, starts[row], starts[row + 1], column);
    return entry < 0 ? 0 : values[entry];
  }

  public double rowSum(int row) {
    double sum = 0;
    for (int entry = starts[row]; entry < starts[row + 1]; entry++) {
      sum += values[entry];
    }
    return sum;
  }

  /** The same places with other values. */
  public Sparse map(EntryFunction mapping) {
    double[] mapped = new double[values.length];
    for (int i = 0; i < rows(); i++) {
      for (int entry = starts[i]; entry < starts[i + 1]; entry++) {
        mapped[entry] = mapping.apply(i, indexes[entry], values[entry]);
      }
    }
    return new Sparse(columns, starts, indexes, mapped);
  }

  /** {@code sum += this·dense}. */
  public void addProduct(DMatrixRMaj dense, DMatrixRMaj sum) {
    for (int i = 0; i < rows(); i++) {
      int entry = starts[i];
      for (; entry + 3 < starts[i + 1]; entry += 4) {
        addFourRows(entry, dense, sum, i);
      }
      for (; entry < starts[i + 1]; entry++) {
        Products.addRow(values[entry], dense, indexes[entry], sum, i);
      }
    }
  }

  /** {@code sum += thisᵀ·dense}. */
  public void addTransposedProduct(DMatrixRMaj dense, DMatrixRMaj sum) {
    for (int i = 0; i < rows(); i++) {
      for (int entry = starts[i]; entry < starts[i + 1]; entry++) {
        Products.addRow(values[entry], dense, i, sum, indexes[entry]);
      }
    }
  }

  private void addFourRows(int entry, DMatrixRMaj dense, DMatrixRMaj sum, int row) {
    double[] in = dense.data;
    double[] out = sum.data;
    int width = dense.numCols;
    int in0 = indexes[entry] * width;
    int in1 = indexes[entry + 1] * width;
    int in2 = indexes[entry + 2] * width;
    int in3 = indexes[entry + 3] * width;
    double v0 = values[entry];
    double v1 = values[entry + 1];
    double v2 = values[entry + 2];
    double v3 = values[entry + 3];
    int start = row * width;
    for (int j = 0; j < width; j++) {
      out[start + j] +=
          (v0 * in[in0 + j] + v1 * in[in1 + j]) + (v2 * in[in2 + j] + v3 * in[in3 + j]);
    }
  }

  /** Collects entries in any order. A place that is set twice keeps the later value. */
  public static final class Builder {
    private final int rows;
    private final int columns;
    private final Map<Long, Double> entries = new TreeMap<>();

    public Builder(int rows, int columns) {
      this.rows = rows;
      this.columns = columns;
    }

    public void set(int row, int column, double value) {
      long place =
          (long) Objects.checkIndex(row, rows) * columns + Objects.checkIndex(column, columns);
      if (value == 0) {
        entries.remove(place);
      } else {
        entries.put(place, value);
      }
    }

    public Sparse build() {
      int[] starts = new int[rows + 1];
      entries.keySet().forEach(place -> starts[(int) (place / columns) + 1]++);
      Arrays.parallelPrefix(starts, Integer::sum);
      return new Sparse(
          columns,
          starts,
          entries.keySet().stream().mapToInt(place -> (int) (place % columns)).toArray(),
          entries.values().stream().mapToDouble(Double::doubleValue).toArray());
    }
  }
}
