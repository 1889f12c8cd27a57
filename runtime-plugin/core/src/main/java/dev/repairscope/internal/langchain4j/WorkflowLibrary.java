package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.Effect;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.policy.Folders;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.PolicyRules;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * The service through which the workflow module offers a policy's {@code workflow.library} as
 * tools.
 */
public interface WorkflowLibrary {
  /** Reads the workflows that the policy names, and throws if one is broken. */
  List<Saved> read(PolicyRules policy);

  /** One workflow of the library. Thread-safe. */
  interface Saved {
    ToolSpecification specification();

    /**
     * Returns its effect if a service with these tools is to offer it. Throws if it does not fit
     * them.
     *
     * @param complete false if the service's tools can differ from one request to the next
     */
    Optional<Effect> effectWith(Toolbox tools, boolean complete);

    /** Runs it on this thread. What is thrown ends the agent's run. */
    ToolExecutionResult run(String arguments, WorkflowSite site);
  }

  /** Returns the workflows that a policy names. */
  static List<Saved> of(PolicyRules policy) {
    Optional<WorkflowLibrary> module =
        ServiceLoader.load(WorkflowLibrary.class, WorkflowLibrary.class.getClassLoader())
            .findFirst();
    Optional<Place> undeclared = Folders.undeclared(policy, "workflow", "library");
    if (module.isEmpty() && undeclared.isPresent()) {
      module =
          Optional.of(
              ServiceLoader.load(WorkflowLibrary.class)
                  .findFirst()
                  .orElseThrow(
                      () ->
                          undeclared
                              .get()
                              .error(
                                  "workflow.library needs dev.repairscope:repairscope-workflow on the class path; add that dependency, or remove the key")));
    }
    return module.map(library -> library.read(policy)).orElse(List.of());
  }
}
