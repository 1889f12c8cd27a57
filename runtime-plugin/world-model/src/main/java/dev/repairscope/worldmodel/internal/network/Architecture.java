package dev.repairscope.worldmodel.internal.network;

/**
 * The sizes of a network.
 *
 * @param states features of a node that the network predicts
 * @param actions channels of an action node
 * @param edgeWidth the width of the edge head, or 0 for a fixed-edge model
 * @param skips whether a path leads round each graph layer; false in the paper's baseline GCN
 */
public record Architecture(int states, int actions, int hidden, int edgeWidth, boolean skips) {
  /** Graph layers, each of which carries a message one edge further. */
  public static final int LAYERS = 2;

  public Architecture(int states, int actions, int hidden, int edgeWidth) {
    this(states, actions, hidden, edgeWidth, true);
  }

  public Architecture withoutSkips() {
    return new Architecture(states, actions, hidden, edgeWidth, false);
  }

  public boolean dynamicEdges() {
    return edgeWidth > 0;
  }
}
