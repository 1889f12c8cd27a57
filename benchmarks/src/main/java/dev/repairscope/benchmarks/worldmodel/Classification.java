package dev.repairscope.benchmarks.worldmodel;

import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Jobs;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.network.Weights;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.util.Comparator;
import java.util.List;
import org.ejml.data.DMatrixRMaj;

/**
 * Test accuracy on a citation graph, one for each seed. For the world model a paper's words are its
 * action, and one step leads from a blank state to its class. Its weight decay is chosen on the
 * validation split.
 */
record Classification(List<Double> worldModel, List<Double> gcn) {
  private static final List<Double> DECAYS = List.of(1e-4, 5e-4, 2e-3);
  private static final double RATE = 0.01;

  static Classification run(String name, Citations data, Size size, Jobs jobs) {
    List<DMatrixRMaj> ours = jobs.map(name, size.eachSeed(), seed -> tunedScores(data, size, seed));
    List<DMatrixRMaj> theirs =
        jobs.map("GCN", size.eachSeed(), seed -> Gcn.scores(data, size.either(200, 30), seed));
    return new Classification(
        ours.stream().map(scores -> data.accuracy(scores, "test")).toList(),
        theirs.stream().map(scores -> data.accuracy(scores, "test")).toList());
  }

  private static DMatrixRMaj tunedScores(Citations data, Size size, int seed) {
    return DECAYS.stream()
        .limit(size.either(DECAYS.size(), 1))
        .map(decay -> scores(data, size, seed, decay))
        .max(Comparator.comparingDouble(scores -> data.accuracy(scores, "val")))
        .orElseThrow();
  }

  private static DMatrixRMaj scores(Citations data, Size size, int seed, double decay) {
    int papers = data.papers().size();
    int[] labelled = data.in("train");
    Frame blank = new Frame(new DMatrixRMaj(papers, data.classes()), data.graph(), data.words());
    Frame classified = new Frame(blank.state().createLike(), data.graph(), data.words());
    DMatrixRMaj emphasis = new DMatrixRMaj(papers, 1);
    for (int paper : labelled) {
      classified.state().set(paper, data.papers().get(paper).label(), 1);
      // The loss is then a mean over labelled papers, and a sum over classes as the GCN's is.
      emphasis.set(paper, (double) papers * data.classes() / labelled.length);
    }
    Weights weights =
        Trainer.train(
            new Architecture(data.classes(), data.words().columns(), size.hidden(), 0),
            List.of(new Trajectory(List.of(blank, classified), emphasis)),
            new Schedule(size.either(100, 20), 1, RATE, seed),
            Objective.ERROR_AWARE.withRollout(0).withDecay(decay),
            () -> {});
    return new Rollout(weights).step(blank, blank.actions()).state();
  }
}
