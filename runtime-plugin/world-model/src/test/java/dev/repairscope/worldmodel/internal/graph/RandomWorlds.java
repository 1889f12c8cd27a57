package dev.repairscope.worldmodel.internal.graph;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.ejml.dense.row.RandomMatrices_DDRM;

/** Small random graphs and trajectories. */
public final class RandomWorlds {
  public static final int NODES = 7;
  public static final int STATES = 3;
  public static final int ACTIONS = 2;

  private RandomWorlds() {}

  public static Frame frame(Random random) {
    Graph.Builder graph = new Graph.Builder(NODES);
    for (int i = 0; i < NODES + 3; i++) {
      graph.link(random.nextInt(NODES), random.nextInt(NODES));
    }
    return new Frame(
        RandomMatrices_DDRM.rectangle(NODES, STATES, -1, 1, random),
        graph.build(),
        ActionNodes.onAll(NODES, random.nextGaussian(), random.nextGaussian()));
  }

  public static List<Trajectory> trajectories(long seed) {
    Random random = new Random(seed);
    return Stream.generate(
            () ->
                new Trajectory(
                    Stream.generate(() -> frame(random)).limit(7).toList(),
                    RandomMatrices_DDRM.rectangle(NODES, 1, 0, 2, random)))
        .limit(3)
        .toList();
  }
}
