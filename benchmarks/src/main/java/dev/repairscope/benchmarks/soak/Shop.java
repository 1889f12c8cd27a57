package dev.repairscope.benchmarks.soak;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.memory.ChatMemoryAccess;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.repairscope.Policy;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.tree.TraceWriter;
import dev.repairscope.testing.StreamedModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One scope and one AI service, shared by every run as they would be in a server. */
final class Shop {
  private static final String POLICY =
      """
      budget: {repair-calls: %d}
      defaults:
        effect: write
        max-tier: full
        may-call: "*"
        keep: {backoff: 1ms}
        failures:
          - {exception: ConnectException, no-effect: true}
          - {message: not ready, no-effect: true}
      tools:
        quote: {effect: read}
      """
          .formatted(Customer.REPAIR_CALLS);
  private static final Pattern ORDER = Pattern.compile("order-(\\d+)");

  private final Map<Integer, Customer> customers = new ConcurrentHashMap<>();
  private final RepairScope scope;
  private final Assistant assistant;

  interface Assistant extends ChatMemoryAccess {
    String chat(@MemoryId int id, @UserMessage String text);

    TokenStream stream(@MemoryId int id, @UserMessage String text);

    CompletableFuture<String> future(@MemoryId int id, @UserMessage String text);

    Flow.Publisher<String> publisher(@MemoryId int id, @UserMessage String text);
  }

  Shop(RepairListener listener, Executor threads, Path traces) {
    ChatModel model = new Model();
    scope =
        RepairScope.builder()
            .policy(Policy.parse(POLICY))
            .listener(listener)
            .traces(traces)
            .build();
    assistant =
        scope
            .aiServices(Assistant.class)
            .chatModel(model)
            .streamingChatModel(new StreamedModel(model, threads))
            .chatMemoryProvider(id -> customer((Integer) id).memory)
            .executeToolsConcurrently(threads)
            // Without a handler, an asynchronous method ends at the first error that is not
            // repaired.
            .toolExecutionErrorHandler(
                (error, context) -> ToolErrorHandlerResult.text(error.toString()))
            .tools(new Tools())
            .build();
  }

  Assistant open(int id, Customer customer) {
    customers.put(id, customer);
    return assistant;
  }

  /** Waits a while for the traces, and returns whether all are written. */
  boolean flushTraces() {
    return TraceWriter.flush(Core.of(scope).engine().listeners());
  }

  /**
   * The scope keeps a bounded number of unknown writes on purpose. Removing them lets any other
   * growth be seen.
   */
  void forgetUnknownWrites() {
    scope.ledger().unknown().forEach(Core.of(scope).engine().books()::forget);
  }

  void close(int id) {
    customers.remove(id);
    assistant.evictChatMemory(id);
  }

  private Customer customer(int id) {
    return Objects.requireNonNull(customers.get(id), "a run went on after it was closed");
  }

  private final class Model implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
      boolean isRepair = request.messages().get(0) instanceof SystemMessage;
      Matcher order = ORDER.matcher(request.messages().get(isRepair ? 1 : 0).toString());
      if (!order.find()) {
        throw new IllegalStateException("The request names no order");
      }
      Customer customer = customer(Integer.parseInt(order.group(1)));
      return ChatResponse.builder()
          .aiMessage(
              isRepair ? customer.repair(request.toolSpecifications()) : customer.nextReply())
          .build();
    }

    @Override
    public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
      return CompletableFuture.completedFuture(doChat(request));
    }
  }

  final class Tools {
    @Tool
    String quote(@ToolMemoryId int id, String order) throws IOException {
      return customer(id).execute("quote");
    }

    @Tool
    String reserve(@ToolMemoryId int id, String order) throws IOException {
      return customer(id).execute("reserve");
    }

    @Tool
    String pay(@ToolMemoryId int id, String order) throws IOException {
      return customer(id).execute("pay");
    }

    @Tool
    String ship(@ToolMemoryId int id, String order) throws IOException {
      return customer(id).execute("ship");
    }
  }
}
