package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.permit.Refusal.Reach;
import dev.repairscope.internal.policy.Approval;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
    Frozen.requirePresent(original);
  }

  /** Holds a call that a model wrote to what is frozen, to its scope and to what is grounded. */
  public void requireValues(Call call, Evidence evidence) {
    Sources sources = new Sources(evidence);
    if (concerns(call.tool())) {
      Frozen.requireKept(original, call);
      Aliases.requireKept(original, call);
      requireInScope(call, evidence);
      new Revision(this, call, sources).require();
    } else {
      Frozen.requireKeptInOtherCall(original, call, evidence);
      Aliases.requireKept(original, call);
      requireInScope(call, evidence);
      Grounding grounding = new Grounding(original, call, sources);
      requireGroundedArguments(call, grounding, grounding::supports);
    }
  }

  /**
   * Holds a call to its scope. Ask again just before it runs, since other calls may have sealed
   * more by then.
   */
  public void requireInScope(Call call, Evidence evidence) {
    Scope.require(call, resourcesAsIn(call, evidence), policy().scope(), evidence);
  }

  /**
   * Holds a workflow's own step whose values depend on what a model changed. Its author chose where
   * it writes and which number it takes, so the scope and a number's source are not in question.
   */
  public void requireOfDependentCall(Call call, Evidence evidence) {
    Frozen.requireKeptInOtherCall(original, call, evidence);
    Scope.requireUnprotected(call);
    Grounding grounding = new Grounding(original, call, new Sources(evidence));
    requireGroundedArguments(call, grounding, grounding::supportsAnywhere);
  }

  /**
   * Holds a call that a person wrote, such as a remedy or a fallback, to {@code protect}.
   *
   * @param filledIn the values that it takes from the run. It may not write one that a model made
   *     up for a read.
   */
  public static void requireOfPolicyCall(Call call, List<JsonNode> filledIn, Evidence evidence) {
    Scope.requireUnprotected(call);
    if (call.tool().reads() || !call.tool().policy().grounded()) {
      return;
    }
    Sources sources = new Sources(evidence);
    if (filledIn.stream()
        .flatMap(value -> Leaf.allIn(value).stream())
        .anyMatch(leaf -> !leaf.value().isBoolean() && sources.isMadeUp(leaf.text()))) {
      throw Refusal.forbidden(call.tool().name() + " would be given a value that a repair made up");
    }
  }

  /**
   * Holds a remedy for a call that a model wrote to the scope of the agent's call, as far as the
   * model chose its resources. Otherwise a read that fails on purpose could have a remedy write
   * anywhere.
   */
  public void requireOfRemedy(
      Call remedy, Call failed, List<JsonNode> filledIn, Evidence evidence) {
    requireOfPolicyCall(remedy, filledIn, evidence);
    Scope.requireWholeFolder(remedy, failed);
    if (failed.key().equals(original.key())
        || Resources.makesFolders(remedy.tool())
        || !new Sources(evidence).hasRepairCallOf(failed.tool())) {
      return;
    }
    List<String> chosen =
        filledIn.stream().flatMap(value -> Leaf.allIn(value).stream()).map(Leaf::text).toList();
    Set<String> own = resourcesAsIn(failed, evidence);
    Resources.namedBy(remedy).stream()
        .filter(name -> chosen.stream().noneMatch(name::contains))
        .forEach(own::add);
    Scope.require(remedy, own, policy().scope(), evidence);
  }

  /**
   * Whether no model should be asked, because "not found" is the answer for what the user or a
   * result named. A model could only put something else in its place.
   */
  public boolean isAnswer(String error, Evidence evidence) {
    return policy().grounded() && Identifiers.isAnswer(original, error, evidence);
  }

  /**
   * Whether a model could mend the arguments at all. One that may only reshape needs a value to
   * start from.
   */
  public boolean leavesSomethingToEdit() {
    return !Tiers.editsOnlyFaults(policy())
        || original.faults().isEmpty()
        || original.faults().stream()
            .anyMatch(fault -> !original.arguments().at(fault.path()).isMissingNode());
  }

  /** The resources of the failed call, as it wrote them. */
  public Set<String> resources() {
    return Resources.namedBy(original);
  }

  /** Whether the failed call replaces an old text with a new one. */
  public boolean replacesText() {
    return !original.tool().reads() && !Replacement.allIn(original.arguments()).isEmpty();
  }

  /** The failed call's resources, with those that only its reshaped form shows. */
  private Set<String> resourcesAsIn(Call call, Evidence evidence) {
    Set<String> own = resources();
    if (concerns(call.tool()) && !original.fits()) {
      own.addAll(new Revision(this, call, new Sources(evidence)).resourcesRecovered());
    }
    return own;
  }

  private static void requireGroundedArguments(
      Call call, Grounding grounding, Predicate<Leaf> supported) {
    if (!call.tool().policy().grounded()) {
      return;
    }
    for (Map.Entry<String, JsonNode> argument : call.arguments().properties()) {
      if (!(call.tool().reads() || grounding.supportsKeys(argument.getValue()))
          || !Leaf.allIn(argument.getKey(), argument.getValue()).stream().allMatch(supported)) {
        throw ungrounded(argument.getKey());
      }
    }
  }

  static Refusal ungrounded(String field) {
    return Refusal.forbidden(
        field + " is not grounded in the conversation, a result, the error or the schema");
  }
}
