package dev.repairscope.agentic.internal;

import dev.langchain4j.agentic.observability.AgentInvocationError;
import dev.langchain4j.agentic.observability.AgentListener;
import dev.langchain4j.agentic.observability.AgentRequest;
import dev.langchain4j.agentic.observability.AgentResponse;
import dev.langchain4j.agentic.planner.AgentInstance;
import dev.langchain4j.agentic.scope.AgenticScope;
import dev.repairscope.RunReport.Outcome;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Begins and ends the run of a workflow, and keeps it where each sub-agent can find it. */
public final class WorkflowListener implements AgentListener {
  private static final Logger LOG = LoggerFactory.getLogger(WorkflowListener.class);
  private static final String KEY = WorkflowRun.class.getName();
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  private final Coverage coverage;

  private WorkflowListener(Coverage coverage) {
    this.coverage = coverage;
  }

  public static AgentListener forCurrentCoverage() {
    return new WorkflowListener(
        Coverage.current()
            .orElseThrow(
                () ->
                    new IllegalStateException(
                        "No scope covers this workflow. Call AgenticRepair.install(scope) before"
                            + " you build its agents, or in Spring Boot build it in a @Bean"
                            + " method.")));
  }

  @Override
  public void beforeAgentInvocation(AgentRequest call) {
    Optional<WorkflowRun> open = runOf(call.agenticScope()).filter(run -> !run.hasReturned());
    if (open.isPresent() && call.agent().parent() != null) {
      return;
    }
    // With a memory id the agentic scope outlives a call, whose end may not have been announced.
    open.ifPresent(run -> run.returned(Outcome.COMPLETED));
    WorkflowRun run =
        new WorkflowRun(coverage, call.agentId(), call.agentName(), textOf(call.inputs()));
    run.beginOnThisThread();
    call.agenticScope().writeExecutionContext(KEY, run);
  }

  @Override
  public void afterAgentInvocation(AgentResponse response) {
    end(response.agenticScope(), response.agent(), Outcome.COMPLETED);
  }

  @Override
  public void onAgentInvocationError(AgentInvocationError error) {
    end(error.agenticScope(), error.agent(), Outcome.FAILED);
  }

  /** It may be resumed in another JVM, so what follows is a run of its own. */
  @Override
  public void onAgenticSystemSuspended(AgenticScope scope) {
    runOf(scope).ifPresent(run -> run.returned(Outcome.SUSPENDED));
  }

  static Optional<WorkflowRun> runAmong(Collection<?> managedParameters) {
    for (Object parameter : managedParameters) {
      if (parameter instanceof AgenticScope scope) {
        Optional<WorkflowRun> run = runOf(scope);
        if (run.isEmpty() && WARNED.compareAndSet(false, true)) {
          LOG.warn(
              "Each agent of this workflow is a run of its own, with its own budget. Add"
                  + " .listener(AgenticRepair.oneRun()) to the outermost workflow.");
        }
        return run;
      }
    }
    return Optional.empty();
  }

  private static Optional<WorkflowRun> runOf(AgenticScope scope) {
    return Optional.ofNullable(scope.executionContextAs(KEY, WorkflowRun.class));
  }

  private static void end(AgenticScope scope, AgentInstance workflow, Outcome outcome) {
    runOf(scope)
        .filter(run -> run.isOf(workflow.agentId()))
        .ifPresent(
            run -> {
              if (workflow.parent() == null) {
                AwaitedResponse.endAfterAll(scope, run, outcome);
              } else {
                run.returned(outcome);
              }
            });
  }

  private static String textOf(Map<String, Object> inputs) {
    return inputs.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(input -> (inputs.size() == 1 ? "" : input.getKey() + ": ") + input.getValue())
        .collect(Collectors.joining("\n"));
  }
}
