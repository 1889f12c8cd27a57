package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.internal.engine.Agent;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code mode: observe}: LangChain4j does all that it would do alone, and we only watch. */
final class ObservingToolService extends InterceptingToolService {

  ObservingToolService(AiServiceContext service, Core core, Team team) {
    super(service, core, team);
  }

  @Override
  Function<String, @Nullable ToolExecutor> executors(
      ToolServiceContext tools, OfferedTools offered) {
    return name -> {
      ToolExecutor executor = tools.toolExecutors().get(name);
      return executor == null
          ? null
          : new ObservedExecutor(executor, offered, context -> invocation(context).agent());
    };
  }

  @Override
  public ToolExecutionResult applyToolHallucinationStrategy(ToolExecutionRequest request) {
    Optional<Agent> agent = core.currentAgent();
    if (agent.isEmpty()) {
      return super.applyToolHallucinationStrategy(request);
    }
    ToolExecutor strategy =
        new ToolExecutor() {
          @Override
          public String execute(ToolExecutionRequest same, Object memoryId) {
            return executeWithContext(same, null).resultText();
          }

          @Override
          public ToolExecutionResult executeWithContext(
              ToolExecutionRequest same, @Nullable InvocationContext context) {
            return ObservingToolService.super.applyToolHallucinationStrategy(same);
          }
        };
    return new ObservedExecutor(strategy, staticTools(), context -> agent.get())
        .executeWithContext(request, InvocationContext.builder().build());
  }

  // LangChain4j does not see the steps of a workflow, so their hosts need these settings too.

  @Override
  public void beforeToolExecution(Consumer<BeforeToolExecution> hook) {
    super.beforeToolExecution(hook);
    user.before = hook;
  }

  @Override
  public void afterToolExecution(Consumer<ToolExecution> hook) {
    super.afterToolExecution(hook);
    user.after = hook;
  }

  @Override
  public void argumentsErrorHandler(ToolArgumentsErrorHandler handler) {
    super.argumentsErrorHandler(handler);
    user.argumentsHandler = handler;
  }

  @Override
  public void executionErrorHandler(ToolExecutionErrorHandler handler) {
    super.executionErrorHandler(handler);
    user.executionHandler = handler;
  }
}
