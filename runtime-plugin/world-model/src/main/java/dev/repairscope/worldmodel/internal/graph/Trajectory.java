package dev.repairscope.worldmodel.internal.graph;

import java.util.List;
import org.ejml.data.DMatrixRMaj;

/**
 * Two or more consecutive frames over the same nodes.
 *
 * @param emphasis a column with each node's weight in the loss; 0 hides a node's targets
 */
public record Trajectory(List<Frame> frames, DMatrixRMaj emphasis) {
  public Trajectory {
    frames = List.copyOf(frames);
    if (frames.size() < 2) {
      throw new IllegalArgumentException("A trajectory needs two frames, but has " + frames.size());
    }
  }

  /** With every node counting the same. */
  public static Trajectory of(List<Frame> frames) {
    DMatrixRMaj emphasis = new DMatrixRMaj(frames.get(0).graph().size(), 1);
    emphasis.fill(1);
    return new Trajectory(frames, emphasis);
  }

  public Frame frame(int time) {
    return frames.get(time);
  }

  /** The number of transitions. */
  public int steps() {
    return frames.size() - 1;
  }

  /** The part that begins at {@code time} and has so many transitions. */
  public Trajectory part(int time, int steps) {
    return new Trajectory(frames.subList(time, time + steps + 1), emphasis);
  }
}
