package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.Host;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.repair.ObservedExecutor;
import dev.repairscope.internal.repair.Observer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code mode: observe}: LangChain4j does all that it would do alone, and we only watch. */
final class ObservingToolService extends InterceptingToolService {
  ObservingToolService(AiServiceContext service, Engine engine, Team team) {
    super(service, engine, team);
  }

  @Override
  Function<String, @Nullable ToolExecutor> executors(ToolServiceContext tools, Toolbox toolbox) {
    return name -> {
      ToolExecutor executor = tools.toolExecutors().get(name);
      return executor == null
          ? null
          : new ObservedExecutor(
              executor,
              (request, context) ->
                  new CallSite(
                      invocation(context).agent(),
                      toolbox,
                      new Host.Plain(context, null),
                      request));
    };
  }

  @Override
  public ToolExecutionResult applyToolHallucinationStrategy(ToolExecutionRequest request) {
    Invocation invocation = Invocation.find(CurrentInvocation.invocationId());
    if (invocation == null) {
      return super.applyToolHallucinationStrategy(request);
    }
    Host host = new Host.Plain(InvocationContext.builder().build(), null);
    Observer observer =
        new Observer(new CallSite(invocation.agent(), staticTools(), host, request));
    return Threads.valueOf(
        observer.watch(
            () ->
                CompletableFuture.completedFuture(super.applyToolHallucinationStrategy(request))));
  }
}
