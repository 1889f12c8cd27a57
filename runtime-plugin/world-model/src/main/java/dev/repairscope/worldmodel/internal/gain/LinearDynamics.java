package dev.repairscope.worldmodel.internal.gain;

import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A linear system with chosen gains, on which a measurement can be checked. */
public final class LinearDynamics implements Dynamics {
  private static final int NODE_VALUES = 30;
  private static final int EDGE_VALUES = 45;

  private final DMatrixRMaj nodeToNode;
  private final DMatrixRMaj edgeToNode;
  private final DMatrixRMaj nodeToEdge;
  private final DMatrixRMaj edgeToEdge;
  private final Point origin;

  public LinearDynamics(Gains gains, long seed) {
    Random random = new Random(seed);
    nodeToNode = Norms.random(NODE_VALUES, NODE_VALUES, gains.nodeToNode(), random);
    edgeToNode = Norms.random(NODE_VALUES, EDGE_VALUES, gains.edgeToNode(), random);
    nodeToEdge = Norms.random(EDGE_VALUES, NODE_VALUES, gains.nodeToEdge(), random);
    edgeToEdge = Norms.random(EDGE_VALUES, EDGE_VALUES, gains.edgeToEdge(), random);
    origin =
        new Point(Norms.random(NODE_VALUES, 1, 1, random), Norms.random(EDGE_VALUES, 1, 1, random));
  }

  @Override
  public Point origin() {
    return origin;
  }

  @Override
  public Point step(Point from) {
    DMatrixRMaj nodes = CommonOps_DDRM.mult(nodeToNode, from.nodes(), null);
    DMatrixRMaj edges = CommonOps_DDRM.mult(nodeToEdge, from.nodes(), null);
    CommonOps_DDRM.multAdd(edgeToNode, from.edges(), nodes);
    CommonOps_DDRM.multAdd(edgeToEdge, from.edges(), edges);
    return new Point(nodes, edges);
  }

  @Override
  public Point pullBack(Point slope) {
    DMatrixRMaj nodes = CommonOps_DDRM.multTransA(nodeToNode, slope.nodes(), null);
    DMatrixRMaj edges = CommonOps_DDRM.multTransA(edgeToNode, slope.nodes(), null);
    CommonOps_DDRM.multAddTransA(nodeToEdge, slope.edges(), nodes);
    CommonOps_DDRM.multAddTransA(edgeToEdge, slope.edges(), edges);
    return new Point(nodes, edges);
  }
}
