package dev.repairscope.internal.repair;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Classifier;
import dev.repairscope.internal.call.Frozen;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.repair.Refusal.Reach;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a repair may run. Each method returns quietly or throws a {@link Refusal} that names the
 * rule. Nothing here depends on what the model was told or says.
 */
final class Permission {
  static final String LEFT_UNKNOWN = "in an earlier turn the same call had an unknown outcome";

  private Permission() {}

  /** Holds every call that a model proposed to the rules, before any of them runs. */
  static void requirePermitted(Repair repair, List<Call> calls, List<Tool> offered) {
    Set<String> otherWrites = new HashSet<>();
    for (Call call : calls) {
      String name = call.tool().name();
      if (offered.stream().noneMatch(tool -> tool.name().equals(name))) {
        throw Refusal.forbidden(name + " is not a tool that this repair may call");
      }
      if (!call.fits()) {
        throw Refusal.forbidden(name + ": " + Classifier.ofUnfit(call).text());
      }
      requireNotRepeated(repair, call);
      if (repair.concerns(call)) {
        requirePermittedEdits(repair, call);
      } else if (call.isWrite() && !otherWrites.add(call.key())) {
        throw barrier(call);
      } else {
        requirePermittedAside(repair, call);
      }
    }
  }

  /** Refuses a model's repair that could not be held to the rules. */
  static void requireEditable(Repair repair) {
    if (repair.isInDoubt()) {
      throw new Refusal(
          Reach.LADDER, "an attempt may have taken effect, and a changed call would add to it");
    }
    if (repair.original().reading().tree() == null && !repair.policy().frozen().isEmpty()) {
      throw new Refusal(
          Reach.LADDER, "the frozen arguments cannot be read, so they cannot be kept");
    }
  }

  static void requireNotRepeated(Repair repair, Call call) {
    if (call.isWrite() && repair.site().run().writes().mayHaveRun(call.key())) {
      throw barrier(call);
    }
  }

  static Refusal barrier(Call call) {
    return Refusal.forbidden(
        "this write of " + call.tool().name() + " may have run already, and is not repeated");
  }

  /** Asks for each call whose tool needs approval, or that acts for a tool which does. */
  static void requireApproval(Repair repair, List<Call> calls, String why) {
    String reason = repair.original().tool().name() + " failed, and " + why;
    calls.forEach(call -> requireApproval(repair, call, reason));
  }

  static void requireApproval(Origin origin, Call call, String reason) {
    CallSite site = origin.site();
    // The agent's own call went to the approver before it ran.
    boolean inDoubt = !call.key().equals(site.call().key()) && site.wasLeftUnknown(call);
    boolean needed = inDoubt || call.tool().policy().approval() || origin.policy().approval();
    if (needed && !site.approves(call, inDoubt ? reason + "; " + LEFT_UNKNOWN : reason)) {
      throw new Refusal(Reach.LADDER, "the call of " + call.tool().name() + " was not approved");
    }
  }

  /** A call that the policy itself names. */
  static Call writtenCall(Repair repair, String tool, String arguments) {
    Call call =
        repair
            .site()
            .toolbox()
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

  /** Holds a call's values to what is frozen and grounded. */
  static void requirePermittedValues(Origin origin, Call call) {
    if (origin.concerns(call)) {
      requirePermittedEdits(origin, call);
    } else {
      requirePermittedAside(origin, call);
    }
  }

  private static void requirePermittedEdits(Origin origin, Call call) {
    Call original = origin.original();
    if (!call.key().equals(original.key())) {
      requireFrozenFound(call);
    }
    for (String frozen : origin.policy().frozen()) {
      if (!Frozen.valuesAt(frozen, original.arguments())
          .equals(Frozen.valuesAt(frozen, call.arguments()))) {
        throw Refusal.forbidden(frozen + " is frozen");
      }
    }
    if (call.tool().reads()) {
      return;
    }
    Grounding grounding = new Grounding(origin, call);
    for (Edit edit : Edit.between(original, call)) {
      if (origin.policy().maxTier() == null && !grounding.isAtFault(edit)) {
        throw Refusal.forbidden(edit.field() + " was not at fault, so it may not change");
      }
      if (origin.policy().grounded() && !grounding.supports(edit)) {
        throw ungrounded(edit.field());
      }
    }
  }

  /** In another call, a frozen argument may only have a value that the agent itself gave it. */
  private static void requirePermittedAside(Origin origin, Call call) {
    requireFrozenFound(call);
    ToolPolicy policy = call.tool().policy();
    for (String frozen :
        Stream.concat(origin.policy().frozen().stream(), policy.frozen().stream()).toList()) {
      List<String> values = Frozen.valuesAt(frozen, call.arguments());
      List<String> failedCalls = Frozen.valuesAt(frozen, origin.original().arguments());
      boolean kept =
          failedCalls.isEmpty() ? agentGave(origin, frozen, values) : failedCalls.equals(values);
      if (!values.isEmpty() && !kept) {
        throw Refusal.forbidden(frozen + " is frozen");
      }
    }
    if (!call.tool().reads() && policy.grounded()) {
      Grounding grounding = new Grounding(origin, call);
      for (Map.Entry<String, JsonNode> argument : call.arguments().properties()) {
        if (!grounding.supportsNew(argument.getValue())) {
          throw ungrounded(argument.getKey());
        }
      }
    }
  }

  private static boolean agentGave(Origin origin, String frozen, List<String> values) {
    return origin
        .site()
        .run()
        .tree()
        .anyStep(
            (input, output, madeByRepair) ->
                !madeByRepair
                    && ArgumentJson.parse(input)
                        .filter(given -> Frozen.valuesAt(frozen, given).equals(values))
                        .isPresent());
  }

  /** A misspelt safety setting must not pass: any argument could be the one that was meant. */
  private static void requireFrozenFound(Call call) {
    if (!call.tool().lostFrozen().isEmpty()) {
      throw Refusal.forbidden(
          "the policy freezes " + call.tool().lostFrozen() + ", which the tool does not have");
    }
  }

  private static Refusal ungrounded(String field) {
    return Refusal.forbidden(
        field + " is not grounded in the conversation, a result, the error or the schema");
  }
}
