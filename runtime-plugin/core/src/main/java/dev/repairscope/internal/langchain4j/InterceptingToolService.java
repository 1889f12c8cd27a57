package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.observability.api.event.AiServiceCancelledEvent;
import dev.langchain4j.observability.api.event.AiServiceCompletedEvent;
import dev.langchain4j.observability.api.event.AiServiceErrorEvent;
import dev.langchain4j.observability.api.event.AiServiceEvent;
import dev.langchain4j.observability.api.event.AiServiceRequestIssuedEvent;
import dev.langchain4j.observability.api.event.AiServiceResponseReceivedEvent;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import dev.repairscope.RunReport.Outcome;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Follows each invocation from its start to its end, and sees every tool from every source. */
abstract class InterceptingToolService extends ToolService {
  final AiServiceContext service;
  final Core core;
  final UserSettings user = new UserSettings();
  final WorkflowTools workflows;
  private final ToolCatalog catalog;
  private final Team team;

  InterceptingToolService(AiServiceContext service, Core core, Team team) {
    this.service = service;
    this.core = core;
    this.team = team;
    this.catalog = core.newCatalog();
    this.workflows = new WorkflowTools(this, catalog);
  }

  /** The executor to which LangChain4j is led for each name. */
  abstract Function<String, @Nullable ToolExecutor> executors(
      ToolServiceContext tools, OfferedTools offered);

  /** Called before the first request of an invocation. */
  void starting() {}

  /** Called on the thread that is about to build a request of this invocation. */
  void beforeRequest(InvocationContext context) {}

  /** Called when an invocation ends, before its report is given out. */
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
    starting();
    start(context, messages);
    return dispatch(workflows.addTo(super.createContext(context, userMessage, messages)), context);
  }

  /** Follows the service's events. A fault here must not become the run's. */
  void hear(AiServiceEvent event) {
    try {
      if (event instanceof AiServiceRequestIssuedEvent) {
        invocation(event.invocationContext()).requestIssued();
      } else if (event instanceof AiServiceResponseReceivedEvent reply) {
        invocation(event.invocationContext()).replied(reply.response());
      } else if (event instanceof AiServiceCompletedEvent) {
        ended(event.invocationContext(), Outcome.COMPLETED);
      } else if (event instanceof AiServiceErrorEvent) {
        ended(event.invocationContext(), Outcome.FAILED);
      } else if (Features.CANCELLED_EVENT && event instanceof AiServiceCancelledEvent) {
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
    return known != null ? known : start(context, List.of());
  }

  private Invocation start(InvocationContext context, List<ChatMessage> messages) {
    Invocation invocation =
        Invocation.start(core, team, Origins.ofService(service, context), context, messages);
    if (user.compensates || user.sharedCompensation != null) {
      invocation.agent().noteThatFailuresRollBack();
    }
    return invocation;
  }

  boolean hasProviders() {
    return !toolProviders().isEmpty();
  }

  OfferedTools staticTools() {
    return catalog.offer(toolSpecifications(), toolExecutors());
  }

  void ended(InvocationContext context, Outcome outcome) {
    Invocation invocation = Invocation.find(context.invocationId());
    if (invocation == null) {
      return;
    }
    try {
      stopping(context, invocation, outcome);
    } finally {
      // After an early end, tools that were already on their way must still find their run.
      if (outcome == Outcome.COMPLETED) {
        Invocation.forget(context);
      }
      invocation.finish(outcome);
    }
  }

  private Dispatch dispatch(ToolServiceContext tools, InvocationContext context) {
    OfferedTools offered = catalog.offer(tools.availableTools(), tools.toolExecutors());
    catalog.announce(offered);
    catalog.checkRules(offered);
    return new Dispatch(
        tools,
        executors(tools, offered),
        copy -> dispatch(copy, context),
        () -> beforeRequest(context));
  }
}
