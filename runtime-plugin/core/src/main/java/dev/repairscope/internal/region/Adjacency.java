package dev.repairscope.internal.region;

/**
 * How a recorded tree, which is acyclic and so has ρ(A) = 0, is given a spectrum. Edges are turned
 * back only between suspects, so that the spectrum speaks of this failure and not of the whole run.
 */
public enum Adjacency {
  /** Each data-flow edge gains a feedback edge: blame returns along it. */
  FEEDBACK,
  /** Every edge goes both ways. */
  SYMMETRIZED
}
