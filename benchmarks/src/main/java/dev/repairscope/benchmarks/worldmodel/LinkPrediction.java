package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Events;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.benchmarks.graphs.Snapshots;
import dev.repairscope.benchmarks.graphs.Statistics;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Graph;
import dev.repairscope.worldmodel.internal.graph.Sparse;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.EdgeHead;
import dev.repairscope.worldmodel.internal.network.Pass;
import dev.repairscope.worldmodel.internal.network.Weights;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Which pairs of known nodes get their first edge in the next window, as the AUC against as many
 * random pairs of known nodes that do not. The model trains on the earlier windows only.
 *
 * @param worldModel one for each seed
 * @param degreeProduct ranks a pair by the product of its degrees
 * @param recentActivity ranks it by the activity of its ends, a feature that the model is given too
 */
record LinkPrediction(
    List<Double> worldModel, double recentActivity, double degreeProduct, double commonNeighbours) {
  private static final int WINDOWS = 20;
  private static final int MOST_NODES = 10_000;
  private static final int EDGE_WIDTH = 16;
  private static final double RATE = 0.01;

  private record Question(int time, int i, int j, boolean linked) {}

  static Snapshots snapshots(Path file) {
    return new Snapshots(Events.read(file), MOST_NODES, WINDOWS, Snapshots.Edges.SO_FAR);
  }

  static LinkPrediction run(Snapshots data, Size size, Jobs jobs) {
    Trajectory test = data.test();
    List<Question> questions = new ArrayList<>();
    IntStream.range(0, test.steps()).forEach(time -> questions.addAll(questions(test, time)));
    Function<Question, Graph> known = question -> test.frame(question.time()).graph();
    return new LinkPrediction(
        jobs.map("Links", size.eachSeed(), seed -> modelAuc(data, questions, size, seed)),
        Statistics.auc(
            questions,
            it ->
                Snapshots.activity(test.frame(it.time()), it.i())
                    + Snapshots.activity(test.frame(it.time()), it.j()),
            Question::linked),
        Statistics.auc(
            questions,
            it -> known.apply(it).degree(it.i()) * known.apply(it).degree(it.j()),
            Question::linked),
        Statistics.auc(
            questions, it -> commonNeighbours(known.apply(it), it.i(), it.j()), Question::linked));
  }

  private static double modelAuc(Snapshots data, List<Question> questions, Size size, int seed) {
    Frame first = data.training().frame(0);
    // The mean over all pairs of so sparse a graph is next to nothing, so count it for each node.
    Objective objective = Objective.PLAIN.withClip(1).withEdges(first.graph().size() / 2.0);
    Weights weights =
        Trainer.train(
            new Architecture(
                first.state().numCols, first.actions().columns(), size.hidden(), EDGE_WIDTH),
            List.of(data.training()),
            new Schedule(size.either(150, 15), 1, RATE, seed),
            objective,
            () -> {});
    List<EdgeHead> heads = new ArrayList<>();
    for (Frame frame : data.test().frames()) {
      Pass pass = new Pass(weights);
      pass.forward(frame.state(), frame.graph(), frame.actions());
      heads.add(pass.edges());
    }
    return Statistics.auc(
        questions, it -> heads.get(it.time()).logOdds(it.i(), it.j(), false), Question::linked);
  }

  private static List<Question> questions(Trajectory test, int time) {
    Graph now = test.frame(time).graph();
    Graph next = test.frame(time + 1).graph();
    int[] known = IntStream.range(0, now.size()).filter(node -> now.degree(node) > 0).toArray();
    List<Question> questions = new ArrayList<>();
    for (int i : known) {
      neighbours(next, i)
          .filter(j -> j > i && now.degree(j) > 0 && now.weight(i, j) == 0)
          .forEach(j -> questions.add(new Question(time, i, j, true)));
    }
    Random random = new Random(time);
    for (int draws = questions.size(); draws > 0; draws--) {
      int i = known[random.nextInt(known.length)];
      int j = known[random.nextInt(known.length)];
      if (i != j && next.weight(i, j) == 0) {
        questions.add(new Question(time, i, j, false));
      }
    }
    return questions;
  }

  private static double commonNeighbours(Graph graph, int i, int j) {
    return neighbours(graph, i).mapToDouble(other -> graph.weight(other, j)).sum();
  }

  private static IntStream neighbours(Graph graph, int node) {
    Sparse links = graph.normalized();
    return IntStream.range(links.start(node), links.start(node + 1))
        .map(links::column)
        .filter(other -> other != node);
  }
}
