package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.Effect;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Adds the policy's workflows to the tools of one AI service. Thread-safe. */
final class WorkflowTools {
  private final InterceptingToolService service;
  private final ToolCatalog catalog;

  /** The workflows for the tools that were seen last, which are nearly always the same. */
  private volatile Map.Entry<List<ToolSpecification>, List<Runner>> latest =
      Map.entry(List.of(), List.of());

  WorkflowTools(InterceptingToolService service, ToolCatalog catalog) {
    this.service = service;
    this.catalog = catalog;
  }

  /** Throws if a workflow does not fit the tools that the service was built with. */
  void validate() {
    if (!service.core.workflows().isEmpty()) {
      fitting(service.staticTools());
    }
  }

  /** Returns the tools of an invocation with the workflows that can run on them. */
  ToolServiceContext addTo(ToolServiceContext tools) {
    if (service.core.workflows().isEmpty()) {
      return tools;
    }
    var known = latest;
    if (!known.getKey().equals(tools.availableTools())) {
      known =
          Map.entry(
              List.copyOf(tools.availableTools()),
              fitting(catalog.offer(tools.availableTools(), tools.toolExecutors())));
      latest = known;
    }
    List<ToolSpecification> added =
        known.getValue().stream().map(tool -> tool.workflow.specification()).toList();
    Map<String, ToolExecutor> executors = new HashMap<>(tools.toolExecutors());
    known.getValue().forEach(tool -> executors.put(tool.workflow.specification().name(), tool));
    return tools.toBuilder()
        .toolExecutors(executors)
        .availableTools(Stream.concat(tools.availableTools().stream(), added.stream()).toList())
        .effectiveTools(Stream.concat(tools.effectiveTools().stream(), added.stream()).toList())
        .build();
  }

  private List<Runner> fitting(OfferedTools tools) {
    boolean complete = !service.hasProviders();
    return service.core.workflows().stream()
        .flatMap(
            workflow ->
                workflow
                    .effectWith(tools, complete)
                    .map(effect -> new Runner(service, workflow, effect))
                    .stream())
        .toList();
  }

  /**
   * Runs a workflow's steps as calls of the run, and with the hosts, of the call that it answers.
   */
  record Runner(InterceptingToolService service, WorkflowLibrary.Saved workflow, Effect effect)
      implements ToolExecutor, DeclaresEffect {
    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
      throw new UnsupportedOperationException("AI services call executeWithContext");
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, InvocationContext context) {
      return run(request, context, CallingMode.BLOCKING);
    }

    /** A workflow takes one step at a time, and keeps the thread that it is given. */
    @Override
    public CompletableFuture<ToolExecutionResult> executeAsync(
        ToolExecutionRequest request, InvocationContext context) {
      return Threads.guarded(
          () ->
              CompletableFuture.completedFuture(
                  run(request, context, new CallingMode(Runnable::run, null, null))));
    }

    private ToolExecutionResult run(
        ToolExecutionRequest request, InvocationContext context, CallingMode mode) {
      ExecutorHost caller = ExecutorHost.current().orElseThrow();
      OfferedTools tools = caller.tools().without((name, executor) -> executor instanceof Runner);
      ServiceHost parent =
          caller instanceof ServiceHost own
              ? own
              : new ServiceHost(
                  service.service,
                  service.user,
                  tools,
                  context,
                  mode,
                  new Transcript().begin(request),
                  null);
      Agent agent =
          service.core.startWorkflow(
              "",
              workflow.specification().name(),
              service.invocation(context).agent().conversation());
      agent.sharesCallersModel();
      Outcome outcome = Outcome.FAILED;
      try {
        ToolExecutionResult result =
            workflow.run(
                Objects.requireNonNullElse(request.arguments(), ""),
                new WorkflowSite(service.core, agent, tools, step -> parent.forStep(step, tools)));
        outcome = result.isError() ? Outcome.FAILED : Outcome.COMPLETED;
        return result;
      } finally {
        agent.finish(outcome);
      }
    }
  }
}
