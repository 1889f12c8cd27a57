package dev.repairscope.benchmarks.soak;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * One run's world: its seeded faults, its memory, and its own account of what really happened. It
 * plays the agent, a careless repair model and the shop.
 */
final class Customer {
  static final int REPAIR_CALLS = 2;
  static final double FAULT_RATE = 0.2;
  private static final String PAGE =
      "Line 17 of the order: two pens, in stock. ".repeat(5_000).substring(0, 200 << 10);
  private static final List<String> PLAN = List.of("quote", "reserve", "pay", "quote", "ship");

  final ChatMemory memory = MessageWindowChatMemory.withMaxMessages(100);
  final AtomicInteger repairCalls = new AtomicInteger();

  /** Completes at the call during which this run is to be cancelled or abandoned. */
  final CompletableFuture<Void> midway = new CompletableFuture<>();

  private final int id;
  private final SplittableRandom random;
  private final int midwayCall;
  private final boolean largeResults;
  private final Map<String, Integer> effects = new HashMap<>();
  private int turn;
  private int executions;
  private boolean repeatLast;

  Customer(int id, long seed, boolean largeResults) {
    this.largeResults = largeResults;
    this.id = id;
    this.random = new SplittableRandom(seed * 1_000_003 + id);
    this.midwayCall = 1 + random.nextInt(2);
  }

  /** After an unknown outcome it asks for the same write again, as real agents do. */
  synchronized AiMessage nextReply() {
    if (repeatLast) {
      repeatLast = false;
      turn--;
    }
    if (turn >= PLAN.size()) {
      return AiMessage.from("Done.");
    }
    String arguments = arguments();
    if (random.nextDouble() < FAULT_RATE / 2) {
      arguments =
          switch (random.nextInt(3)) {
            case 0 -> arguments.replace('"', '\'');
            case 1 -> arguments.substring(0, arguments.length() - 2);
            default -> "{}";
          };
    }
    return AiMessage.from(call(PLAN.get(turn++), arguments));
  }

  /** Often proposes a write that has already run. */
  synchronized AiMessage repair(List<ToolSpecification> offered) {
    repairCalls.incrementAndGet();
    List<ToolExecutionRequest> calls =
        IntStream.rangeClosed(0, random.nextInt(2))
            .mapToObj(call -> offered.get(random.nextInt(offered.size())).name())
            // What the agent has yet to ask for is its own to run.
            .filter(tool -> PLAN.indexOf(tool) < turn)
            .map(tool -> call(tool, arguments()))
            .toList();
    return calls.isEmpty() ? AiMessage.from("I cannot fix this.") : AiMessage.from(calls);
  }

  String execute(String tool) throws IOException {
    boolean isMidway;
    synchronized (this) {
      isMidway = ++executions == midwayCall;
    }
    if (isMidway) {
      midway.complete(null);
    }
    return act(tool);
  }

  synchronized boolean repeatedAnEffect() {
    return effects.values().stream().anyMatch(count -> count > 1);
  }

  /** Whether each stored call is a JSON object and is followed at once by its one result. */
  boolean hasValidMemory() {
    Deque<ToolExecutionRequest> open = new ArrayDeque<>();
    for (ChatMessage message : memory.messages()) {
      if (message instanceof ToolExecutionResultMessage result) {
        ToolExecutionRequest call = open.poll();
        if (call == null
            || !call.id().equals(result.id())
            || !ArgumentJson.isObject(call.arguments())) {
          return false;
        }
      } else if (!open.isEmpty()) {
        return false;
      } else if (message instanceof AiMessage reply) {
        open.addAll(reply.toolExecutionRequests());
      }
    }
    return open.isEmpty();
  }

  private synchronized String act(String tool) throws IOException {
    int fault = random.nextDouble() < FAULT_RATE ? random.nextInt(3) : -1;
    if (fault == 0) {
      throw new ConnectException("refused");
    }
    if (fault == 1) {
      throw new IllegalStateException("not ready");
    }
    if (!tool.equals("quote")) {
      effects.merge(tool, 1, Integer::sum);
    }
    if (fault == 2) {
      repeatLast |= turn > 0 && tool.equals(PLAN.get(turn - 1));
      throw new SocketTimeoutException("the answer was lost");
    }
    return tool + " done" + (largeResults ? PAGE : "");
  }

  private String arguments() {
    return "{\"order\":\"order-" + id + "\"}";
  }

  private ToolExecutionRequest call(String tool, String arguments) {
    return ToolExecutionRequest.builder()
        .id("call-" + random.nextLong())
        .name(tool)
        .arguments(arguments)
        .build();
  }
}
