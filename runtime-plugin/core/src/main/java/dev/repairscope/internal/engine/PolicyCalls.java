package dev.repairscope.internal.engine;

import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.policy.RemedyCall;
import java.util.Map;

/** Makes the calls that a policy itself names, such as a remedy or a fallback. */
final class PolicyCalls {
  private PolicyCalls() {}

  /** Throws a {@link Refusal} if the tool is not on offer or the arguments do not fit it. */
  static Call of(Toolbox toolbox, String tool, String arguments) {
    Call call =
        toolbox
            .find(tool)
            .map(found -> Call.of(found, arguments))
            .orElseThrow(
                () -> Refusal.forbidden("the policy names " + tool + ", which is not on offer"));
    if (!call.fits()) {
      throw Refusal.forbidden(
          "the policy's call of " + tool + ": " + Classifier.ofUnfit(call).text());
    }
    return call;
  }

  /** Fills in a call that the policy has written out, from the call that it is for. */
  static Call of(Toolbox toolbox, RemedyCall written, Call about, Map<String, String> groups) {
    ArgumentSchema schema = toolbox.find(written.tool()).orElse(about.tool()).schema();
    String arguments =
        written
            .arguments(about.arguments(), groups, schema)
            .orElseThrow(
                () ->
                    Refusal.forbidden(
                        "the policy's call of "
                            + written.tool()
                            + " refers to a value that this failure lacks"));
    return of(toolbox, written.tool(), arguments);
  }
}
