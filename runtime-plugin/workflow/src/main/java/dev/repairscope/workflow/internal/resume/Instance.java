package dev.repairscope.workflow.internal.resume;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.effect.Identity;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.StepWriter;

/**
 * Says which runs of a workflow are the same piece of work.
 *
 * @param scope the id, the conversation or the run that it belongs to
 * @param fingerprint a hash of its steps and inputs
 * @param named whether the application gave it an id. It is then remembered after it has completed,
 *     while an agent may run a finished workflow again.
 */
public record Instance(String id, String scope, String fingerprint, boolean named) {
  public static Instance named(String id, Definition workflow, JsonNode input) {
    String scope = "workflow " + id;
    return new Instance(Identity.hash(scope), scope, fingerprint(workflow, input), true);
  }

  /** A workflow without a name is known by its steps. */
  public static Instance within(String scope, Definition workflow, JsonNode input) {
    String fingerprint = fingerprint(workflow, input);
    String work =
        workflow.name().isEmpty() ? fingerprint : workflow.name() + ArgumentJson.canonical(input);
    return new Instance(
        Identity.hash(scope.length() + " " + scope + work), scope, fingerprint, false);
  }

  private static String fingerprint(Definition workflow, JsonNode input) {
    return Identity.hash(
        ArgumentJson.canonical(StepWriter.steps(workflow.steps())) + ArgumentJson.canonical(input));
  }
}
