package dev.repairscope.worldmodel;

import dev.repairscope.CallingTree;
import dev.repairscope.ErrorEstimator;
import dev.repairscope.ErrorEstimator.Estimate;
import dev.repairscope.worldmodel.internal.train.Objective;
import dev.repairscope.worldmodel.internal.tree.Hindsight;
import dev.repairscope.worldmodel.internal.tree.ModelFile;
import dev.repairscope.worldmodel.internal.tree.SpreadModel;
import java.nio.file.Path;
import java.util.List;

/**
 * An estimator that has learned from recorded runs which earlier steps a failure involves.
 * Immutable and thread-safe.
 *
 * <p>Name its file under {@code world-model} in the policy, or give it to {@code
 * RepairScope.Builder.errorEstimator}. {@code repairscope world-model train} makes the same file
 * from traces, and also tells whether it beats the default estimator on them.
 */
public final class WorldModel implements ErrorEstimator {
  private final SpreadModel model;

  private WorldModel(SpreadModel model) {
    this.model = model;
  }

  /**
   * Learns from the calls that failed and later succeeded. The same runs give the same model.
   *
   * @throws WorldModelException if the runs hold too few such calls, or training diverges
   */
  public static WorldModel train(List<CallingTree> runs) {
    return new WorldModel(
        SpreadModel.train(
            Hindsight.lessons(runs), SpreadModel.STEPS, 0, Objective.ERROR_AWARE, () -> {}));
  }

  /**
   * Reads a model file.
   *
   * @throws WorldModelException if it cannot be read, is damaged or has an unknown version
   */
  public static WorldModel load(Path file) {
    return new WorldModel(ModelFile.read(file));
  }

  /**
   * Writes the model, which is numbers only. A failed write leaves an existing file as it was.
   *
   * @throws WorldModelException if the file cannot be written
   */
  public void save(Path file) {
    ModelFile.write(model, file);
  }

  @Override
  public Estimate estimate(CallingTree tree, int failedId) {
    return model.estimate(tree, failedId);
  }
}
