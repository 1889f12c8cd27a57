package dev.repairscope.internal.repair;

import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.List;

/** The call on whose behalf a model acts, and whose policy therefore binds it. */
interface Origin {
  CallSite site();

  /** The call as it was first made. */
  Call original();

  /** The attempts at it; none if it is still pending. */
  List<Attempt> attempts();

  default ToolPolicy policy() {
    return original().tool().policy();
  }

  /** Whether this is a call of the same tool. */
  default boolean concerns(Call call) {
    return call.tool().name().equals(original().tool().name());
  }
}
