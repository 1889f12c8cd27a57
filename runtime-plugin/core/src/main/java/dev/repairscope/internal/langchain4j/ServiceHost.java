package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolErrorContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import dev.repairscope.internal.engine.Compensation;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives one call the hooks, handlers and model of the AI service that it came through. */
final class ServiceHost extends ExecutorHost {

  private final AiServiceContext service;
  private final UserSettings user;

  private final CallingMode mode;
  private final Exchange exchange;
  private final @Nullable Transformation latest;
  private final List<ToolExecutionRequest> undoing = new ArrayList<>(0);
  private @Nullable LocalDateTime started;

  ServiceHost(
      AiServiceContext service,
      UserSettings user,
      OfferedTools tools,
      InvocationContext context,
      CallingMode mode,
      Exchange exchange,
      @Nullable Transformation latest) {
    this(service, user, tools, context, mode, exchange, latest, exchange.sent(), mode.executor());
  }

  private ServiceHost(
      AiServiceContext service,
      UserSettings user,
      OfferedTools tools,
      InvocationContext context,
      CallingMode mode,
      Exchange exchange,
      @Nullable Transformation latest,
      ToolExecutionRequest request,
      @Nullable Executor executor) {
    super(tools, request, context, executor);
    this.service = service;
    this.user = user;

    this.mode = mode;
    this.exchange = exchange;
    this.latest = latest;
  }

  /** The host of one step of the workflow that this host runs. A step waits on its own thread. */
  ServiceHost forStep(ToolExecutionRequest step, OfferedTools tools) {
    String id = exchange.sent().id() == null ? step.id() : exchange.sent().id() + "-" + step.id();
    return new ServiceHost(
        service,
        user,
        tools,
        context(),
        mode,
        exchange,
        latest,
        step.toBuilder().id(id).build(),
        null);
  }

  @Override
  protected Optional<Model> agentModel() {
    Model model;
    if (service.chatModel != null) {
      ChatModel own = GuardedModel.unwrap(service.chatModel, ChatModel.class);
      model = executor() == null ? Model.blocking(own) : Model.async(own);
    } else {
      StreamingChatModel own =
          GuardedModel.unwrap(service.streamingChatModel, StreamingChatModel.class);
      model = executor() == null ? Model.streaming(own) : Model.publishing(own);
    }
    return Optional.of(model);
  }

  /**
   * The user's transformer applies, as it may be what keeps private data from any model. The
   * agent's model also gets the method's own parameters, such as {@code store: false}.
   */
  @Override
  protected ChatRequest adapt(ChatRequest request, boolean forAgentsModel) {
    ChatRequest adapted = request;
    for (Object argument : forAgentsModel ? context().methodArguments() : List.of()) {
      if (argument instanceof ChatRequestParameters own) {
        adapted =
            ChatRequest.builder()
                .messages(request.messages())
                .parameters(own.overrideWith(request.parameters()))
                .build();
      }
    }
    return RequestHook.usersOwn(service).apply(adapted, context().chatMemoryId());
  }

  @Override
  @Nullable Transformation latestTransformation() {
    return latest;
  }

  @Override
  protected void beforeExecution(ToolExecutionRequest request) {
    if (exchange.isAbandoned()) {
      throw new CancellationException("The run has ended");
    }
    if (user.before != null || mode.before() != null) {
      tell(
          user.before,
          mode.before(),
          BeforeToolExecution.builder().request(request).invocationContext(context()).build());
    }
    exchange.starts(request);
    if (user.after != null || mode.after() != null) {
      started = now();
    }
  }

  @Override
  protected void succeeded(
      ToolExecutionRequest request, ToolExecutionResult result, Compensation compensation) {
    mayHaveTakenEffect(request);
    if (user.compensates) {
      exchange.succeeded(request, result, compensation);
    }
    SharedCompensation shared = user.sharedCompensation;
    if (shared != null) {
      shared.succeeded(request, result, context(), compensation);
    }
  }

  /**
   * A call of the very method that a rollback would use has undone its write already, or may have.
   */
  @Override
  protected void mayHaveTakenEffect(ToolExecutionRequest request) {
    String undone = user.toolsUndoneBy.get(request.name());
    if (user.compensates && undone != null && !undoing.contains(request)) {
      undoing.add(request);
      exchange.undid(undone, request.arguments());
    }
  }

  @Override
  protected void afterExecution(ToolExecutionRequest request, ToolExecutionResult result) {
    if (started != null) {
      tell(
          user.after,
          mode.after(),
          ToolExecution.builder()
              .request(request)
              .result(result)
              .startTime(started)
              .finishTime(now())
              .invocationContext(context())
              .build());
    }
  }

  @Override
  protected Handling handlingOf(ToolExecutionRequest request, Throwable error, boolean thrown) {
    // LangChain4j catches only exceptions from an executor.
    if (error instanceof Error) {
      return new Handling.Aborts(error);
    }
    ToolArgumentsErrorHandler forArguments = user.argumentsHandler;
    boolean aboutArguments = error instanceof ToolArgumentsException;
    ToolExecutionErrorHandler handler =
        !aboutArguments
            ? user.executionHandler
            : forArguments == null ? null : forArguments::handle;
    if (handler != null) {
      return new Handling.Handled(() -> handle(handler, request, error));
    }
    if (mode.executor() == null || aboutArguments || !thrown) {
      return Handling.SHOWN;
    }
    try {
      // An asynchronous method hides an error and aborts, unless the error is marked as visible.
      String text = handle(new ToolService().asyncExecutionErrorHandler(), request, error);
      return new Handling.Handled(() -> text);
    } catch (RuntimeException abort) {
      return new Handling.Aborts(abort);
    }
  }

  private String handle(
      ToolExecutionErrorHandler handler, ToolExecutionRequest request, Throwable error) {
    ToolErrorContext.Builder details =
        ToolErrorContext.builder().toolExecutionRequest(request).invocationContext(context());
    if (Features.RAW_ERROR) {
      details.rawError(
          error instanceof Exception exception ? exception : new RuntimeException(error));
    }
    Throwable cause = Objects.requireNonNullElse(error.getCause(), error);
    return inInvocation(() -> handler.handle(cause, details.build()).text());
  }

  @Override
  protected <T> T inInvocation(Supplier<T> work) {
    return InvocationContexts.callWith(context(), work);
  }

  private static <T> void tell(@Nullable Consumer<T> first, @Nullable Consumer<T> second, T news) {
    if (first != null) {
      first.accept(news);
    }
    if (second != null) {
      second.accept(news);
    }
  }

  private static LocalDateTime now() {
    return LocalDateTime.now(ZoneId.systemDefault());
  }
}
