package dev.repairscope.workflow.internal.live;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.langchain4j.ExecutorHost;
import dev.repairscope.internal.langchain4j.Model;
import dev.repairscope.internal.langchain4j.Results;
import dev.repairscope.workflow.internal.interpret.Outcome;
import java.util.Optional;

/** Serves one call of a workflow, and tells the run of everything that is executed for it. */
public final class StepHost extends ExecutorHost {
  private final LiveRun run;

  public StepHost(LiveRun run, ToolExecutionRequest request) {
    super(run.toolbox(), request, run.context(), null);
    this.run = run;
  }

  /** A host that only asks models. */
  StepHost(LiveRun run) {
    this(run, ToolExecutionRequest.builder().build());
  }

  @Override
  protected Optional<Model> agentModel() {
    return run.model();
  }

  @Override
  protected void beforeExecution(ToolExecutionRequest request) {
    run.executionBegins();
  }

  @Override
  protected void afterExecution(ToolExecutionRequest request, ToolExecutionResult result) {
    run.executed(
        new Outcome.Executed(
            new ToolCall(request.name(), request.arguments()),
            result.isError(),
            Results.text(result.resultContents())));
  }
}
