package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.permit.Refusal.Reach;
import dev.repairscope.internal.policy.Approval;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a model may do on behalf of one call. A method that checks something returns quietly or
 * throws a {@link Refusal} that names the rule. Nothing here depends on what the model was told.
 *
 * @param original the call as it was first made, whose policy binds the model
 * @param errors what the tool itself answered when it failed. They are read only when needed,
 *     because reading one may ask the application's error handler.
 */
public record Permit(Call original, List<Supplier<String>> errors) {

  /** The permit of a call that has not run yet. */
  public static Permit of(Call pending) {
    return new Permit(pending, List.of());
  }

  public ToolPolicy policy() {
    return original.tool().policy();
  }

  /** Whether this is the tool that the permit was given for. */
  public boolean concerns(Tool tool) {
    return tool.name().equals(original.tool().name());
  }

  /** Whether the policy lets a model call this tool, other than as a read. */
  public boolean names(Tool tool) {
    return concerns(tool) || policy().permitsCalling(tool.name());
  }

  /** Whether the application must be asked, under the call's own policy or the original's. */
  public boolean needsApproval(Call call) {
    return call.tool().policy().approval() != Approval.NEVER
        || policy().approval() != Approval.NEVER;
  }

  /** Refuses every edit of a call whose frozen arguments are not known. */
  public void requireEditable() {
    if (original.reading().tree() == null && !policy().frozen().isEmpty()) {
      throw new Refusal(
          Reach.LADDER, "the frozen arguments cannot be read, so they cannot be kept");
    }
  }

  /** Holds a call's values to what is frozen and what is grounded. */
  public void requireValues(Call call, Evidence evidence) {
    Grounding grounding = new Grounding(this, call, evidence);
    if (concerns(call.tool())) {
      Frozen.requireKept(original, call);
      StrayArguments.requireKept(original, call);
      requireGroundedEdits(call, grounding);
    } else {
      Frozen.requireKeptInOtherCall(original, call, evidence);
      requireGroundedArguments(call, grounding);
    }
  }

  private void requireGroundedEdits(Call call, Grounding grounding) {
    if (call.tool().reads()) {
      return;
    }
    for (Edit edit : Edit.between(original, call)) {
      if (Tiers.editsOnlyFaults(policy()) && !grounding.isAtFault(edit)) {
        throw Refusal.forbidden(edit.field() + " was not at fault, so it may not change");
      }
      if (policy().grounded() && !grounding.supports(edit)) {
        throw ungrounded(edit.field());
      }
    }
  }

  private static void requireGroundedArguments(Call call, Grounding grounding) {
    if (call.tool().reads() || !call.tool().policy().grounded()) {
      return;
    }
    for (Map.Entry<String, JsonNode> argument : call.arguments().properties()) {
      if (!grounding.supportsNew(argument.getValue())) {
        throw ungrounded(argument.getKey());
      }
    }
  }

  private static Refusal ungrounded(String field) {
    return Refusal.forbidden(
        field + " is not grounded in the conversation, a result, the error or the schema");
  }
}
