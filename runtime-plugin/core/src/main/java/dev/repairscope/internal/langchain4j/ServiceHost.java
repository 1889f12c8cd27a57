package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.CapturedContextSupport;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.LangChain4jManaged;
import dev.langchain4j.model.chat.StreamingChatModelHelper;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolErrorContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.call.Host;
import dev.repairscope.internal.call.Model;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives one call the hooks, handlers and model of the AI service that it came through. */
final class ServiceHost implements Host {
  private final AiServiceContext service;
  private final UserSettings user;
  private final InvocationContext context;
  private final Mode mode;
  private final Exchange exchange;
  private @Nullable LocalDateTime started;

  /**
   * What a calling mode adds.
   *
   * @param executor null where the calling thread waits
   * @param before a stream's own hook
   * @param after a stream's own hook
   */
  record Mode(
      @Nullable Executor executor,
      @Nullable Consumer<BeforeToolExecution> before,
      @Nullable Consumer<ToolExecution> after) {
    static final Mode SYNC = new Mode(null, null, null);
  }

  ServiceHost(
      AiServiceContext service,
      UserSettings user,
      InvocationContext context,
      Mode mode,
      Exchange exchange) {
    this.service = service;
    this.user = user;
    this.context = context;
    this.mode = mode;
    this.exchange = exchange;
  }

  @Override
  public InvocationContext context() {
    return context;
  }

  @Override
  public @Nullable Executor executor() {
    return mode.executor;
  }

  /** The user's transformer applies, as it may be what keeps private data from this model. */
  @Override
  public Optional<Model> agentModel() {
    Model model;
    if (service.chatModel != null) {
      model =
          mode.executor == null
              ? Model.blocking(service.chatModel)
              : Model.async(service.chatModel);
    } else if (mode.executor == null) {
      model = Model.streaming(service.streamingChatModel);
    } else {
      model = request -> StreamingChatModelHelper.chatAsync(service.streamingChatModel, request);
    }
    return Optional.of(
        request ->
            model.chat(service.chatRequestTransformer.apply(request, context.chatMemoryId())));
  }

  @Override
  public void beforeExecution(ToolExecutionRequest request) {
    if (exchange.isAbandoned()) {
      throw new CancellationException("The run has ended");
    }
    if (user.before != null || mode.before != null) {
      tell(
          user.before,
          mode.before,
          BeforeToolExecution.builder().request(request).invocationContext(context).build());
    }
    exchange.starts(request);
    if (user.after != null || mode.after != null) {
      started = now();
    }
  }

  @Override
  public void afterExecution(ToolExecutionRequest request, ToolExecutionResult result) {
    if (user.compensates && !result.isError()) {
      exchange.succeeded(request, result);
    }
    SharedCompensation shared = user.sharedCompensation;
    if (shared != null && !result.isError()) {
      shared.succeeded(request, result, context);
    }
    if (started != null) {
      tell(
          user.after,
          mode.after,
          ToolExecution.builder()
              .request(request)
              .result(result)
              .startTime(started)
              .finishTime(now())
              .invocationContext(context)
              .build());
    }
  }

  @Override
  public Optional<Supplier<String>> handlerFor(ToolExecutionRequest request, Throwable error) {
    ToolArgumentsErrorHandler forArguments = user.argumentsHandler;
    ToolExecutionErrorHandler handler =
        !(error instanceof ToolArgumentsException)
            ? user.executionHandler
            : forArguments == null ? null : forArguments::handle;
    if (handler == null) {
      return Optional.empty();
    }
    ToolErrorContext details =
        ToolErrorContext.builder()
            .toolExecutionRequest(request)
            .invocationContext(context)
            .rawError(
                error instanceof Exception exception ? exception : new RuntimeException(error))
            .build();
    Throwable cause = Objects.requireNonNullElse(error.getCause(), error);
    return Optional.of(() -> inInvocation(() -> handler.handle(cause, details).text()));
  }

  @Override
  public <T> T inInvocation(Supplier<T> work) {
    return CurrentInvocation.callWith(context, work);
  }

  @Override
  public Runnable carryContext(Runnable task) {
    Map<Class<? extends LangChain4jManaged>, LangChain4jManaged> managed =
        LangChain4jManaged.current();
    Executor restoring = CapturedContextSupport.restoringIn(Runnable::run, context);
    return () -> {
      LangChain4jManaged.restore(managed);
      restoring.execute(task);
    };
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
