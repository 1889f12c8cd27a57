package dev.repairscope.worldmodel.internal.graph;

import java.util.Objects;
import org.ejml.data.DMatrixRMaj;

/**
 * The actions of one step. An action is a node with a vector of its own and edges to the nodes that
 * it acts on. Nothing flows back into it, so all that a step needs is what each node receives.
 */
public final class ActionNodes {
  private final int nodes;
  private final Sparse.Builder received;

  public ActionNodes(int nodes, int width) {
    this.nodes = nodes;
    this.received = new Sparse.Builder(nodes, width);
  }

  /** One action node with an edge to every node. */
  public static Sparse onAll(int nodes, double... action) {
    DMatrixRMaj received = new DMatrixRMaj(nodes, action.length);
    Products.repeat(DMatrixRMaj.wrap(1, action.length, action), nodes, received);
    return Sparse.of(received);
  }

  /** Adds an action node with one edge, whose vector is {@code value} in one channel. */
  public void add(int target, int channel, double value) {
    received.set(Objects.checkIndex(target, nodes), channel, value);
  }

  /** A row for each node and a column for each channel. */
  public Sparse received() {
    return received.build();
  }
}
