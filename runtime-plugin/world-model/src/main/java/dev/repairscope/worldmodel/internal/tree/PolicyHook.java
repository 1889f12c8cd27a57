package dev.repairscope.worldmodel.internal.tree;

import dev.repairscope.ErrorEstimator;
import dev.repairscope.internal.policy.WorldModelSetting;
import java.io.IOException;

/** Reads the model that a policy names. Core finds it with a service loader. */
public final class PolicyHook implements WorldModelSetting.Parser {
  @Override
  public ErrorEstimator parse(String text) throws IOException {
    return ModelFile.parse(text);
  }
}
