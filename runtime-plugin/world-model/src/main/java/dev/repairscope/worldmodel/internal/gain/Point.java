package dev.repairscope.worldmodel.internal.gain;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Node features and the weights of pairs, or a change or a slope in them. */
public record Point(DMatrixRMaj nodes, DMatrixRMaj edges) {
  /** One of the two parts of a point. */
  public enum Component {
    NODES,
    EDGES
  }

  public DMatrixRMaj part(Component part) {
    return part == Component.NODES ? nodes : edges;
  }

  /** A point of this size that is zero but for one part. */
  Point only(Component part, DMatrixRMaj values) {
    return part == Component.NODES
        ? new Point(values, edges.createLike())
        : new Point(nodes.createLike(), values);
  }

  /** {@code this + factor·other}. */
  Point plus(double factor, Point other) {
    return new Point(
        CommonOps_DDRM.add(nodes, factor, other.nodes, nodes.createLike()),
        CommonOps_DDRM.add(edges, factor, other.edges, edges.createLike()));
  }
}
