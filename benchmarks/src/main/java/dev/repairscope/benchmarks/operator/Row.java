package dev.repairscope.benchmarks.operator;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.repairscope.benchmarks.graphs.Effort.Size;
import dev.repairscope.benchmarks.graphs.Forecast;
import dev.repairscope.benchmarks.graphs.Skill;
import dev.repairscope.worldmodel.internal.gain.Gains;
import dev.repairscope.worldmodel.internal.gain.NetworkDynamics;
import dev.repairscope.worldmodel.internal.gain.Norms;
import dev.repairscope.worldmodel.internal.graph.Frame;
import dev.repairscope.worldmodel.internal.graph.Trajectory;
import dev.repairscope.worldmodel.internal.network.Architecture;
import dev.repairscope.worldmodel.internal.network.Rollout;
import dev.repairscope.worldmodel.internal.network.Weights;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.train.Schedule;
import dev.repairscope.worldmodel.internal.train.Trainer;
import java.util.List;
import org.ejml.dense.row.NormOps_DDRM;

/**
 * One dynamic-edge model, trained with both graph layers held at one spectral norm.
 *
 * @param growth the slope of the logarithm of NodeMSE from step 4 to step 32
 * @param premiseHolds whether ‖A‖₂ ≥ ‖X‖_F, from which the paper derives ρ(B) ≤ 2·GEAF
 */
record Row(
    String dataSet,
    int seed,
    double layerNorm,
    double geaf,
    double rhoMeasured,
    double rhoNorms,
    double growth,
    @JsonProperty("mse_32") double mse32,
    boolean diverged,
    Skill skill,
    Gains measured,
    Gains norms,
    double layerProduct,
    MeanField meanField,
    boolean premiseHolds) {
  private static final int BATCH = 8;
  private static final double RATE = 0.003;
  private static final int EDGE_WIDTH = 16;

  /**
   * Gains are the largest at these steps of as many rollouts. Later steps would measure a model
   * that has already diverged, and so give the answer away.
   */
  private static final List<Integer> MEASURED_STEPS = List.of(0, 2, 4);

  static Row of(DataSet data, int seed, double layerNorm, Size size) {
    Frame sample = data.training().get(0).frame(0);
    Weights weights =
        Trainer.train(
            new Architecture(
                sample.state().numCols, sample.actions().columns(), size.hidden(), EDGE_WIDTH),
            data.training(),
            new Schedule(size.steps(), BATCH, RATE, 31L * data.name().hashCode() + seed),
            Objective.PLAIN.withClip(1).withNorm(layerNorm),
            () -> {});
    List<Trajectory> rollouts = data.rollouts();
    Gains measured = new Gains(0, 0, 0, 0);
    Gains norms = measured;
    MeanField meanField = new MeanField(0, 0, 0);
    boolean premiseHolds = true;
    for (int i = 0; i < size.either(MEASURED_STEPS.size(), 1); i++) {
      Trajectory truth = rollouts.get(i * rollouts.size() / MEASURED_STEPS.size());
      Frame start = truth.frame(0);
      int step = MEASURED_STEPS.get(i);
      Frame reached = new Rollout(weights).imagine(truth.part(0, step + 1)).frame(step);
      measured = measured.max(Gains.measure(new NetworkDynamics(weights, reached)));
      norms = norms.max(Norms.gains(weights, start));
      meanField = meanField.max(MeanField.of(weights, start));
      premiseHolds &=
          Norms.spectral(start.graph().adjacency()) >= NormOps_DDRM.normF(start.state());
    }
    Forecast forecast = Forecast.of(weights, rollouts);
    return new Row(
        data.name(),
        seed,
        layerNorm,
        norms.nodeToNode(),
        measured.radius(),
        norms.radius(),
        forecast.growth(),
        forecast.at(Forecast.LONGEST),
        forecast.diverged(),
        Skill.of(weights, size.quick() ? rollouts.subList(0, 1) : data.tests()),
        measured,
        norms,
        Norms.layerProduct(weights),
        meanField,
        premiseHolds);
  }

  /** Whether the model predicts held-out nodes better than "nothing changes". */
  boolean counts() {
    return skill.nodes() < 1;
  }
}
