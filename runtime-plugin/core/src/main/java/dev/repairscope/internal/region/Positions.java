package dev.repairscope.internal.region;

import dev.repairscope.CallingTree;

/** Finds a node in a tree's list, whose ids are consecutive but need not start at 0. */
public final class Positions {
  private Positions() {}

  /** Returns -1 if the tree has no node with this id. */
  public static int of(CallingTree tree, int id) {
    long index = tree.nodes().isEmpty() ? -1 : (long) id - tree.nodes().get(0).id();
    return index >= 0 && index < tree.nodes().size() ? (int) index : -1;
  }
}
