package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.engine.Agent;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a workflow runs: its part of a run, its tools, and the hooks, handlers and model that its
 * steps get.
 *
 * @param hosts gives the host of one call
 */
public record WorkflowSite(
    Core core,
    Agent agent,
    OfferedTools tools,
    Function<ToolExecutionRequest, ExecutorHost> hosts) {
  /** The site of a workflow that the application runs itself. */
  public static WorkflowSite standalone(
      Core core,
      Agent agent,
      OfferedTools tools,
      InvocationContext context,
      @Nullable ChatModel model) {
    return new WorkflowSite(
        core,
        agent,
        tools,
        request ->
            new ExecutorHost(tools, request, context, null) {
              @Override
              protected Optional<Model> agentModel() {
                return Optional.ofNullable(model).map(Model::blocking);
              }
            });
  }

  /** The host of one call. {@code number} tells it from the workflow's other calls. */
  public ExecutorHost host(int number, ToolCall call) {
    return hosts.apply(
        ToolExecutionRequest.builder()
            .id("step-" + number)
            .name(call.tool())
            .arguments(call.arguments())
            .build());
  }

  /** A host that only asks models. */
  public ExecutorHost host() {
    return host(0, new ToolCall("step", "{}"));
  }

  /** The model that plans, and answers a workflow's questions, behind the service's transformer. */
  public Optional<Model> model() {
    ExecutorHost host = host();
    return host.agentModel().map(model -> request -> model.chat(host.adapt(request, true)));
  }
}
