package dev.repairscope.worldmodel.internal.network;

/**
 * The sizes of a network.
 *
 * @param states features of a node that the network predicts
 * @param actions channels of an action node
 * @param edgeWidth the width of the edge head, or 0 for a fixed-edge model
 */
public record Shape(int states, int actions, int hidden, int edgeWidth) {
  /** Graph layers, each of which carries a message one edge further. */
  public static final int LAYERS = 2;

  public boolean dynamicEdges() {
    return edgeWidth > 0;
  }
}
