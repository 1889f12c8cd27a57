package dev.repairscope.cli;

import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.RepairScope;
import dev.repairscope.RetryLaterException;
import dev.repairscope.ToolEffect;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import java.lang.reflect.Method;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Tools whose items each have a trouble of their own, and an agent that reacts to what it is told.
 */
final class Warehouse {
  enum Trouble {
    NONE,
    REFUSED,
    TIMES_OUT,
    ASKS_FOR_A_LONG_WAIT,
    DEADLOCK,
    CONFLICT,
    OWN_EXCEPTION,
    SAYS_NO,
    LOOSE_JSON
  }

  /** What the agent does between two tries. */
  enum Habit {
    RETRIES,
    LOOKS,
    UNLOCKS,
    LOOKS_AND_UNLOCKS,
    GIVES_UP;

    List<String> calls() {
      return switch (this) {
        case LOOKS -> List.of("getState");
        case UNLOCKS -> List.of("unlock");
        case LOOKS_AND_UNLOCKS -> List.of("getState", "unlock");
        default -> List.of();
      };
    }
  }

  enum Wiring {
    METHODS,
    /** As Spring wires a transactional bean: an exception becomes a result with its message. */
    PROXIED,
    /** As from an MCP server: hints, error flags, and no binder that takes a number in quotes. */
    HINTED
  }

  /** {@code times} is how often a passing trouble comes. */
  record Goal(int item, String tool, Trouble trouble, int times, Habit habit) {}

  interface Assistant {
    String ask(String request);
  }

  /** What a client of some HTTP service throws. */
  public static final class ServerException extends RuntimeException {
    ServerException(String message) {
      super(message);
    }

    public int statusCode() {
      return 409;
    }
  }

  static final class LockedException extends RuntimeException {
    LockedException(int item) {
      super("Item " + item + " is locked by Jane Doe");
    }
  }

  /** The items whose first call came back done. */
  final Set<Integer> doneAtOnce = new HashSet<>();

  final List<String> executions = new ArrayList<>();
  int turns;
  private final Map<Integer, Goal> goals = new LinkedHashMap<>();
  private final Map<Integer, Integer> tries = new HashMap<>();
  private final Set<Integer> unlocked = new HashSet<>();

  @Tool
  public String ship(@P(name = "item", value = "item") int item) throws Exception {
    return work("ship", item);
  }

  @Tool
  public String getStock(@P(name = "item", value = "item") int item) throws Exception {
    return work("getStock", item);
  }

  @Tool
  @ToolEffect(Effect.IDEMPOTENT)
  public String label(@P(name = "item", value = "item") int item) throws Exception {
    return work("label", item);
  }

  @Tool
  public String unlock(@P(name = "item", value = "item") int item) {
    executions.add("unlock " + item);
    unlocked.add(item);
    return "open";
  }

  @Tool
  public String getState(@P(name = "item", value = "item") int item) {
    return "waiting";
  }

  /** Has the agent work through these goals in one run. */
  void run(RepairScope.Builder builder, Wiring wiring, List<Goal> wanted) {
    wanted.forEach(goal -> goals.put(goal.item(), goal));
    RepairScope scope =
        builder
            .sleeper(wait -> CompletableFuture.completedFuture(null))
            .repairModel(
                new ChatModel() {
                  @Override
                  public ChatResponse doChat(ChatRequest request) {
                    return reply(AiMessage.from("I cannot"));
                  }
                })
            .build();
    AiServices<Assistant> service =
        scope
            .aiServices(Assistant.class)
            .chatModel(new Worker(wanted, wiring))
            .toolArgumentsErrorHandler(
                (error, context) -> ToolErrorHandlerResult.text("bad arguments"));
    (wiring == Wiring.METHODS ? service.tools(this) : service.tools(executors(wiring)))
        .build()
        .ask("Work");
    TraceWriter.flush(Core.of(scope).engine().listeners());
  }

  private String work(String tool, int item) throws Exception {
    executions.add(tool + " " + item);
    Goal goal = goals.get(item);
    boolean passing = tries.merge(item, 1, Integer::sum) <= goal.times();
    boolean locked = !unlocked.contains(item);
    Exception error =
        switch (goal.trouble()) {
          case REFUSED ->
              passing
                  ? new IllegalStateException(
                      "I/O error on \"http://localhost:" + (8_000 + item) + "\"",
                      new ConnectException("Connection refused"))
                  : null;
          case TIMES_OUT -> passing ? new SocketTimeoutException("Read timed out") : null;
          case ASKS_FOR_A_LONG_WAIT ->
              passing ? new RetryLaterException("Busy", Duration.ofMinutes(5)) : null;
          case DEADLOCK ->
              passing
                  ? new IllegalStateException(
                      "SQL [update t" + item + " set n = 1]", new SQLException("deadlock", "40001"))
                  : null;
          case CONFLICT ->
              locked
                  ? new ServerException(
                      "409 Conflict: \"{\"id\":\"r" + item + "\",\"error\":\"still locked\"}\"")
                  : null;
          case OWN_EXCEPTION -> locked ? new LockedException(item) : null;
          default -> null;
        };
    if (error != null) {
      throw error;
    }
    return goal.trouble() == Trouble.SAYS_NO && locked
        ? "{\"success\":false,\"owner\":\"jane\",\"message\":\"Item " + item + " is held\"}"
        : "done";
  }

  private Map<ToolSpecification, ToolExecutor> executors(Wiring wiring) {
    Map<ToolSpecification, ToolExecutor> executors = new LinkedHashMap<>();
    for (Method method : Warehouse.class.getMethods()) {
      if (method.isAnnotationPresent(Tool.class)) {
        ToolSpecification tool = ToolSpecifications.toolSpecificationFrom(method);
        ToolExecutor plain = new DefaultToolExecutor(this, method);
        Map<String, Object> hints =
            Map.of(
                "readOnlyHint",
                tool.name().startsWith("get"),
                "idempotentHint",
                tool.name().equals("label"));
        executors.put(
            wiring == Wiring.HINTED ? tool.toBuilder().metadata(hints).build() : tool,
            wiring == Wiring.HINTED ? new Server(plain) : plain);
      }
    }
    return executors;
  }

  private static ChatResponse reply(AiMessage message) {
    return ChatResponse.builder().aiMessage(message).tokenUsage(new TokenUsage(1_000, 10)).build();
  }

  private record Server(ToolExecutor tool) implements ToolExecutor {
    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
      throw new UnsupportedOperationException();
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, InvocationContext context) {
      return request.arguments().endsWith("\"}")
          ? ToolExecutionResult.builder().isError(true).resultText("Expected a number").build()
          : tool.executeWithContext(request, context);
    }
  }

  /** Tries each goal up to three times. */
  private final class Worker implements ChatModel {
    private final Deque<Goal> left;
    private final Wiring wiring;
    private final Deque<String> planned = new ArrayDeque<>();
    private int attempts;

    Worker(List<Goal> goals, Wiring wiring) {
      this.left = new ArrayDeque<>(goals);
      this.wiring = wiring;
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
      turns++;
      if (planned.isEmpty()
          && request.messages().get(request.messages().size() - 1)
              instanceof ToolExecutionResultMessage result) {
        reactTo(result.text().startsWith("done"));
      }
      Goal goal = left.peek();
      if (goal == null) {
        return reply(AiMessage.from("Finished"));
      }
      String form =
          goal.trouble() != Trouble.LOOSE_JSON || attempts > 0
              ? "{\"item\":%d}"
              : wiring == Wiring.HINTED ? "{\"item\":\"%d\"}" : "{item: %d}";
      String tool = planned.isEmpty() ? goal.tool() : planned.remove();
      return reply(
          AiMessage.from(
              ToolExecutionRequest.builder()
                  .id("c" + turns)
                  .name(tool)
                  .arguments(form.formatted(goal.item()))
                  .build()));
    }

    private void reactTo(boolean done) {
      Goal goal = left.element();
      if (done && attempts == 0) {
        doneAtOnce.add(goal.item());
      }
      if (done || goal.habit() == Habit.GIVES_UP || ++attempts == 3) {
        left.remove();
        attempts = 0;
      } else {
        planned.addAll(goal.habit().calls());
        planned.add(goal.tool());
      }
    }
  }
}
