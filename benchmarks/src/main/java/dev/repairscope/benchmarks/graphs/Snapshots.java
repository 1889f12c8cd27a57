package dev.repairscope.benchmarks.graphs;

import static dev.repairscope.benchmarks.Table.format;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.graphs.Events.Event;
import dev.repairscope.worldmodel.internal.graph.ActionNodes;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.hipparchus.stat.descriptive.StreamingStatistics;

/**
 * Cuts a temporal graph into frames that hold equally many events among its most active nodes.
 *
 * <p>A node's features are the logarithms of what it sent and received in the window (to and from
 * any node) and of its degree, and a fading mean of its activity. They are standardized on the
 * training frames. One action node tells every node the time of day at which the window ended.
 */
public final class Snapshots {
  /** The share of the frames, from the first, that training may see. */
  private static final double TRAINING_SHARE = 0.7;

  private static final int SENT = 0;
  private static final int RECEIVED = 1;
  private static final int DEGREE = 2;
  private static final int ACTIVITY = 3;
  private static final int FEATURES = 4;
  private static final double MEMORY = 0.8;
  private static final double DAY = 86_400;

  /** Which pairs have an edge in a frame. */
  public enum Edges {
    OF_THE_WINDOW,
    SO_FAR
  }

  private final List<Frame> frames = new ArrayList<>();
  private final int nodes;

  public Snapshots(Events graph, int mostNodes, int windows, Edges edges) {
    nodes = Math.min(mostNodes, graph.nodes());
    List<Event> among = graph.events().stream().filter(this::isAmong).toList();
    if (among.size() < windows || nodes < 2) {
      throw new BadInputException(
          format(
              "%s: has %d events among its most active nodes, and needs at least %d.",
              graph.file(), among.size(), windows));
    }
    Graph.Builder links = new Graph.Builder(nodes);
    int next = 0;
    for (int window = 1; window <= windows; window++) {
      double end = among.get((int) ((long) window * among.size() / windows) - 1).time();
      DMatrixRMaj counts = new DMatrixRMaj(nodes, FEATURES);
      links = edges == Edges.SO_FAR ? links : new Graph.Builder(nodes);
      while (next < graph.events().size() && graph.events().get(next).time() <= end) {
        count(graph.events().get(next++), counts, links);
      }
      frames.add(frame(counts, links.build(), 2 * Math.PI * (end % DAY) / DAY));
    }
    IntStream.range(0, FEATURES).forEach(this::standardize);
  }

  public Trajectory training() {
    return Trajectory.of(frames.subList(0, trainingFrames()));
  }

  /** The later frames, none of which training sees. */
  public Trajectory test() {
    return Trajectory.of(frames.subList(trainingFrames(), frames.size()));
  }

  /** A node's fading mean of activity in one of these frames. */
  public static double activity(Frame frame, int node) {
    return frame.state().get(node, ACTIVITY);
  }

  private int trainingFrames() {
    return (int) Math.round(TRAINING_SHARE * frames.size());
  }

  private boolean isAmong(Event event) {
    return event.from() < nodes && event.to() < nodes;
  }

  private void count(Event event, DMatrixRMaj counts, Graph.Builder links) {
    if (event.from() < nodes) {
      counts.add(event.from(), SENT, 1);
    }
    if (event.to() < nodes) {
      counts.add(event.to(), RECEIVED, 1);
    }
    if (isAmong(event)) {
      links.link(event.from(), event.to());
    }
  }

  private Frame frame(DMatrixRMaj counts, Graph graph, double clock) {
    for (int node = 0; node < nodes; node++) {
      counts.set(node, DEGREE, graph.degree(node));
      counts.set(node, ACTIVITY, counts.get(node, SENT) + counts.get(node, RECEIVED));
    }
    DMatrixRMaj state = CommonOps_DDRM.apply(counts, StrictMath::log1p);
    for (int node = 0; node < nodes && !frames.isEmpty(); node++) {
      double before = frames.get(frames.size() - 1).state().get(node, ACTIVITY);
      state.set(node, ACTIVITY, MEMORY * before + (1 - MEMORY) * state.get(node, ACTIVITY));
    }
    return new Frame(
        state, graph, ActionNodes.onAll(nodes, StrictMath.sin(clock), StrictMath.cos(clock)));
  }

  private void standardize(int feature) {
    StreamingStatistics seen = new StreamingStatistics();
    for (Frame frame : frames.subList(0, trainingFrames())) {
      IntStream.range(0, nodes).forEach(node -> seen.addValue(frame.state().get(node, feature)));
    }
    double mean = seen.getMean();
    double spread = seen.getStandardDeviation() > 1e-9 ? seen.getStandardDeviation() : 1;
    for (Frame frame : frames) {
      for (int node = 0; node < nodes; node++) {
        frame.state().set(node, feature, (frame.state().get(node, feature) - mean) / spread);
      }
    }
  }
}
