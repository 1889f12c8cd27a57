package dev.repairscope.benchmarks.overhead;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.AiServices;
import dev.repairscope.RepairScope;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** One run of healthy tool calls, with a model that answers at once. */
@State(Scope.Thread)
public class RoundTrips {
  /**
   * Without a memory LangChain4j copies the whole history in every round, which would hide our own
   * growth in long runs. So those keep a short window.
   */
  static final int LONGEST_RUN_WITHOUT_MEMORY = 10;

  @Param({"10", "100", "10000"})
  public int calls;

  @Param({"false", "true"})
  public boolean covered;

  private Assistant assistant = text -> text;
  private int turn;

  interface Assistant {
    String chat(String text);
  }

  /** Undeclared, so that every call also enters the ledger of writes: the costlier case. */
  public static class Shop {
    @Tool("Reserves an item.")
    public String reserve(String item, int count) {
      return item;
    }
  }

  @Setup
  public void build() {
    List<ChatResponse> replies = IntStream.rangeClosed(0, calls).mapToObj(this::reply).toList();
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            return replies.get(turn++);
          }
        };
    AiServices<Assistant> builder =
        covered
            ? RepairScope.defaults().aiServices(Assistant.class)
            : AiServices.builder(Assistant.class);
    if (calls > LONGEST_RUN_WITHOUT_MEMORY) {
      builder.chatMemory(MessageWindowChatMemory.withMaxMessages(6));
    }
    assistant =
        builder.chatModel(model).tools(new Shop()).maxToolCallingRoundTrips(calls + 2).build();
  }

  @Benchmark
  public String run() {
    turn = 0;
    return assistant.chat("Reserve the items.");
  }

  private ChatResponse reply(int index) {
    ToolExecutionRequest call =
        ToolExecutionRequest.builder()
            .id("call-" + index)
            .name("reserve")
            .arguments("{\"item\": \"SKU-" + index + "\", \"count\": 2}")
            .build();
    return ChatResponse.builder()
        .aiMessage(index < calls ? AiMessage.from(call) : AiMessage.from("Done."))
        .tokenUsage(new TokenUsage(100, 10))
        .build();
  }
}
