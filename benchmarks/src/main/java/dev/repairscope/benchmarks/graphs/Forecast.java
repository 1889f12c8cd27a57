package dev.repairscope.benchmarks.graphs;

import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Pass;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.network.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.ejml.data.DMatrixRMaj;

/**
 * How far free-running rollouts stray from the truth.
 *
 * @param errors NodeMSE at each of the {@link #HORIZONS}
 */
public record Forecast(List<Double> errors) {
  public static final int LONGEST = 32;
  public static final List<Integer> HORIZONS = List.of(1, 2, 4, 8, 16, LONGEST);

  /** The authors' limit: a run has diverged if its error at the longest horizon is above this. */
  public static final double DIVERGED = 1000;

  /** Stands for an error that overflowed, which JSON and ranks could not hold. */
  private static final double OVERFLOW = 1e300;

  /** From the start of each test trajectory. */
  public static Forecast of(Weights weights, List<Trajectory> tests) {
    Rollout rollout = new Rollout(weights);
    return of(truth -> rollout.imagine(truth.part(0, LONGEST)), tests);
  }

  /** The same with each step taken on the true graph, which leaves the error of nodes alone. */
  public static Forecast onTrueEdges(Weights weights, List<Trajectory> tests) {
    Pass pass = new Pass(weights);
    return of(
        truth -> {
          List<Frame> frames = new ArrayList<>(truth.part(0, LONGEST).frames());
          for (int time = 1; time <= LONGEST; time++) {
            Frame now = frames.get(time - 1);
            DMatrixRMaj state = pass.forward(now.state(), now.graph(), now.actions()).copy();
            frames.set(
                time, new Frame(state, truth.frame(time).graph(), truth.frame(time).actions()));
          }
          return Trajectory.of(frames);
        },
        tests);
  }

  /** The forecast that nothing changes. */
  public static Forecast unchanging(List<Trajectory> tests) {
    return of(truth -> Trajectory.of(Collections.nCopies(LONGEST + 1, truth.frame(0))), tests);
  }

  private static Forecast of(UnaryOperator<Trajectory> model, List<Trajectory> tests) {
    double[] sums = new double[HORIZONS.size()];
    for (Trajectory truth : tests) {
      Trajectory imagined = model.apply(truth);
      for (int i = 0; i < sums.length; i++) {
        int time = HORIZONS.get(i);
        sums[i] += meanSquare(imagined.frame(time).state(), truth.frame(time).state());
      }
    }
    return new Forecast(Arrays.stream(sums).mapToObj(sum -> sum / tests.size()).toList());
  }

  /** The mean squared difference. */
  public static double meanSquare(DMatrixRMaj a, DMatrixRMaj b) {
    double sum = 0;
    for (int i = 0; i < a.getNumElements(); i++) {
      sum += (a.data[i] - b.data[i]) * (a.data[i] - b.data[i]);
    }
    return sum < OVERFLOW ? sum / a.getNumElements() : OVERFLOW;
  }

  public double at(int horizon) {
    return errors.get(HORIZONS.indexOf(horizon));
  }

  public boolean diverged() {
    return at(LONGEST) > DIVERGED;
  }

  /** The slope of the error's natural logarithm from step 4 to the last. */
  public double growth() {
    return (Math.log(at(LONGEST) + Double.MIN_NORMAL) - Math.log(at(4) + Double.MIN_NORMAL))
        / (LONGEST - 4);
  }
}
