package dev.repairscope.worldmodel.internal.graph;

import org.ejml.data.DMatrixRMaj;

/**
 * Dense products on EJML's matrices, in place and without allocation.
 *
 * <p>EJML's own kernel loads and stores once for each multiplication. This one updates two rows
 * from four at a time, which about doubles the rate on the thin matrices of a training step. It
 * uses no fused multiply-add, so every processor gives the same bits.
 */
public final class Products {
  private Products() {}

  /** {@code sum += a·b}. */
  public static void add(DMatrixRMaj a, DMatrixRMaj b, DMatrixRMaj sum) {
    add(a.data, a.numCols, 1, b, sum);
  }

  /** {@code sum += aᵀ·b}. */
  public static void addTransposed(DMatrixRMaj a, DMatrixRMaj b, DMatrixRMaj sum) {
    add(a.data, 1, a.numCols, b, sum);
  }

  /** Makes {@code target} so many copies of one row. */
  public static void repeat(DMatrixRMaj row, int times, DMatrixRMaj target) {
    int width = row.numCols;
    target.reshape(times, width);
    for (int i = 0; i < times; i++) {
      System.arraycopy(row.data, 0, target.data, i * width, width);
    }
  }

  /** Adds every row of a matrix to {@code row}. */
  public static void addRows(DMatrixRMaj matrix, DMatrixRMaj row) {
    for (int i = 0; i < matrix.numRows; i++) {
      addRow(1, matrix, i, row, 0);
    }
  }

  /** Adds a multiple of one row of {@code source} to one row of {@code target}. */
  public static void addRow(
      double factor, DMatrixRMaj source, int from, DMatrixRMaj target, int to) {
    int width = source.numCols;
    double[] in = source.data;
    double[] out = target.data;
    int inStart = from * width;
    int outStart = to * width;
    for (int j = 0; j < width; j++) {
      out[outStart + j] += factor * in[inStart + j];
    }
  }

  /** The dot product of row i of {@code a} and row j of {@code b}. */
  public static double dot(DMatrixRMaj a, int i, DMatrixRMaj b, int j) {
    int width = a.numCols;
    double sum = 0;
    for (int k = 0; k < width; k++) {
      sum += a.data[i * width + k] * b.data[j * width + k];
    }
    return sum;
  }

  private static void add(double[] a, int rowStep, int innerStep, DMatrixRMaj b, DMatrixRMaj sum) {
    int blockedRows = sum.numRows & ~1;
    int blockedInner = b.numRows & ~3;
    for (int i = 0; i < blockedRows; i += 2) {
      for (int k = 0; k < blockedInner; k += 4) {
        addBlock(a, i * rowStep + k * innerStep, rowStep, innerStep, b, k, sum, i);
      }
    }
    for (int i = 0; i < sum.numRows; i++) {
      for (int k = i < blockedRows ? blockedInner : 0; k < b.numRows; k++) {
        addRow(a[i * rowStep + k * innerStep], b, k, sum, i);
      }
    }
  }

  private static void addBlock(
      double[] a, int at, int rowStep, int step, DMatrixRMaj b, int k, DMatrixRMaj sum, int i) {
    double p0 = a[at];
    double p1 = a[at + step];
    double p2 = a[at + 2 * step];
    double p3 = a[at + 3 * step];
    double q0 = a[at + rowStep];
    double q1 = a[at + rowStep + step];
    double q2 = a[at + rowStep + 2 * step];
    double q3 = a[at + rowStep + 3 * step];
    double[] in = b.data;
    double[] out = sum.data;
    int width = b.numCols;
    int in0 = k * width;
    int in1 = in0 + width;
    int in2 = in1 + width;
    int in3 = in2 + width;
    int out0 = i * width;
    int out1 = out0 + width;
    for (int j = 0; j < width; j++) {
      double x0 = in[in0 + j];
      double x1 = in[in1 + j];
      double x2 = in[in2 + j];
      double x3 = in[in3 + j];
      out[out0 + j] += (p0 * x0 + p1 * x1) + (p2 * x2 + p3 * x3);
      out[out1 + j] += (q0 * x0 + q1 * x1) + (q2 * x2 + q3 * x3);
    }
  }
}
