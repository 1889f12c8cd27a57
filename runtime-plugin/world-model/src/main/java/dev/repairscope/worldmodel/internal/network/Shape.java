package dev.repairscope.worldmodel.internal.network;

/**
 * The sizes of a network.
 *
 * @param states features of a node that the network predicts
 * @param actions channels of an action node
 * @param edgeWidth the width of the edge head, or 0 for a fixed-edge model
 * @param skips whether a path leads round each graph layer; false in the paper's baseline GCN
 */
public record Shape(int states, int actions, int hidden, int edgeWidth, boolean skips) {
  /** Graph layers, each of which carries a message one edge further. */
  public static final int LAYERS = 2;

  public Shape(int states, int actions, int hidden, int edgeWidth) {
    this(states, actions, hidden, edgeWidth, true);
  }

  public Shape withoutSkips() {
    return new Shape(states, actions, hidden, edgeWidth, false);
  }

  public boolean dynamicEdges() {
    return edgeWidth > 0;
  }
}
