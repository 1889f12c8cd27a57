package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.observability.api.event.AiServiceCancelledEvent;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.event.AiServiceErrorEvent;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.AiServiceResponseReceivedEvent;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.ToolCatalog;
import dev.repairscope.internal.call.Toolbox;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Follows each invocation from its start to its end, and sees every tool from every source. */
abstract class InterceptingToolService extends ToolService {
  final AiServiceContext service;
  final Engine engine;
  final ToolCatalog catalog;
  private final Team team;

  InterceptingToolService(AiServiceContext service, Engine engine, Team team) {
    this.service = service;
    this.engine = engine;
    this.team = team;
    this.catalog = new ToolCatalog(engine);
  }

  /** The executor to which LangChain4j is led for each name. */
  abstract Function<String, @Nullable ToolExecutor> executors(
      ToolServiceContext tools, Toolbox toolbox);

  /** Called before the first request of an invocation. It may mend {@code messages}. */
  void starting(InvocationContext context, List<ChatMessage> messages) {}

  /** Called when an invocation fails or is cancelled, before its report is given out. */
  void stopping(InvocationContext context, Invocation invocation, Outcome outcome) {}

  @Override
  public void tools(Collection<Object> objectsWithTools) {
    super.tools(objectsWithTools);
    catalog.announce(staticTools());
  }

  @Override
  public void tools(Map<ToolSpecification, ToolExecutor> tools) {
    super.tools(tools);
    catalog.announce(staticTools());
  }

  @Override
  public void tools(List<AiServiceTool> tools) {
    super.tools(tools);
    catalog.announce(staticTools());
  }

  @Override
  public ToolServiceContext createContext(
      InvocationContext context, UserMessage userMessage, List<ChatMessage> messages) {
    starting(context, messages);
    Invocation.start(engine, team, context, messages);
    return dispatch(super.createContext(context, userMessage, messages));
  }

  @Override
  public NextChatRequest prepareNextChatRequest(
      AiServiceContext service,
      Object memoryId,
      List<ChatMessage> messages,
      InvocationContext context,
      ToolServiceContext tools,
      Map<ToolExecutionRequest, ToolExecutionResult> results,
      ChatRequestParameters parameters) {
    invocation(context).agent().beginTurn();
    ToolServiceContext before = Dispatch.unwrap(tools);
    NextChatRequest next =
        super.prepareNextChatRequest(
            service, memoryId, messages, context, before, results, parameters);
    ToolServiceContext after = next.toolServiceContext();
    return new NextChatRequest(
        next.chatRequest(),
        next.messages(),
        same(before, after) ? tools : dispatch(after),
        next.parameters());
  }

  /** Follows the service's events. A fault here must not become the run's. */
  void hear(AiServiceEvent event) {
    try {
      if (event instanceof AiServiceResponseReceivedEvent reply) {
        replied(reply);
      } else if (event instanceof AiServiceCompletedEvent) {
        ended(event.invocationContext(), Outcome.COMPLETED);
      } else if (event instanceof AiServiceErrorEvent) {
        ended(event.invocationContext(), Outcome.FAILED);
      } else if (event instanceof AiServiceCancelledEvent) {
        ended(event.invocationContext(), Outcome.CANCELLED);
      }
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(InterceptingToolService.class)
          .warn("An event could not be recorded", e);
    }
  }

  /** A {@code TokenStream} that is started again has a new id and no call of createContext. */
  Invocation invocation(InvocationContext context) {
    Invocation known = Invocation.find(context.invocationId());
    return known != null ? known : Invocation.start(engine, team, context, List.of());
  }

  Toolbox staticTools() {
    return catalog.toolbox(toolSpecifications(), toolExecutors());
  }

  private ToolServiceContext dispatch(ToolServiceContext tools) {
    Toolbox toolbox = catalog.toolbox(tools.availableTools(), tools.toolExecutors());
    catalog.announce(toolbox);
    catalog.checkRules(toolbox);
    return new Dispatch(tools, executors(tools, toolbox));
  }

  private void replied(AiServiceResponseReceivedEvent event) {
    Invocation invocation = invocation(event.invocationContext());
    invocation.agent().endTurn(event.response());
    invocation.transcript().replied(event.response().aiMessage());
  }

  private void ended(InvocationContext context, Outcome outcome) {
    Invocation invocation = Invocation.find(context.invocationId());
    if (invocation == null) {
      return;
    }
    // After an early end, tools that were already on their way must still find their run.
    if (outcome == Outcome.COMPLETED) {
      Invocation.forget(context);
    }
    try {
      if (outcome != Outcome.COMPLETED) {
        stopping(context, invocation, outcome);
      }
    } finally {
      invocation.finish(outcome);
    }
  }

  @SuppressWarnings("ReferenceEquality") // equals would compare every schema, in every round
  private static boolean same(ToolServiceContext before, ToolServiceContext after) {
    return before == after;
  }
}
