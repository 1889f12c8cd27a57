package dev.repairscope.workflow;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Policy;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.internal.langchain4j.Messages;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An ordinary AI service whose policy names a library of workflows. */
final class DropIn {
  enum Mode {
    BLOCKING,
    CONCURRENT,
    STREAMING,
    ASYNC
  }

  interface Blocking {
    String chat(@MemoryId String user, @UserMessage String message);
  }

  interface Streaming {
    TokenStream chat(@MemoryId String user, @UserMessage String message);
  }

  interface Async {
    CompletableFuture<String> chat(@MemoryId String user, @UserMessage String message);
  }

  final ScriptedModel model = new ScriptedModel();
  final RepairScope.Builder scope =
      RepairScope.builder().sleeper(wait -> CompletableFuture.completedFuture(null));
  final List<RunReport> runs = new CopyOnWriteArrayList<>();
  Consumer<AiServices<?>> settings = service -> {};
  private final Path folder;
  private final Object tools;
  private RepairScope built;

  DropIn(Path folder, Object tools) {
    this.folder = folder;
    this.tools = tools;
  }

  DropIn saving(String file, String workflow) throws IOException {
    Files.writeString(Files.createDirectories(folder.resolve("workflows")).resolve(file), workflow);
    return this;
  }

  DropIn under(String policy) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("policy.yaml"), "workflow: {library: workflows, drafts: 1}\n" + policy);
    built =
        scope
            .policy(Policy.load(file))
            .listener(
                new RepairListener() {
                  @Override
                  public void onEvent(RepairEvent event) {}

                  @Override
                  public void onRun(RunReport run) {
                    runs.add(run);
                  }
                })
            .build();
    return this;
  }

  <T> T service(Class<T> type, Mode mode) {
    AiServices<T> service =
        built
            .aiServices(type)
            .tools(tools)
            .chatMemoryProvider(user -> MessageWindowChatMemory.withMaxMessages(50));
    if (mode == Mode.STREAMING) {
      service.streamingChatModel(model.streaming(task -> new Thread(task).start()));
    } else {
      service.chatModel(model);
    }
    if (mode == Mode.CONCURRENT) {
      service.executeToolsConcurrently();
    }
    settings.accept(service);
    return service.build();
  }

  /** One service, whose chat memory lasts from turn to turn. */
  interface Turns {
    void chat(String user, String message);
  }

  Turns conversation(Mode mode) {
    if (mode == Mode.ASYNC) {
      assumeTrue(hasMethod(ToolExecutor.class, "executeAsync"));
      Async service = service(Async.class, mode);
      return (user, message) -> service.chat(user, message).orTimeout(1, TimeUnit.MINUTES).join();
    }
    if (mode == Mode.STREAMING) {
      Streaming service = service(Streaming.class, mode);
      return (user, message) -> {
        CompletableFuture<ChatResponse> done = new CompletableFuture<>();
        service
            .chat(user, message)
            .onPartialResponse(text -> {})
            .onCompleteResponse(done::complete)
            .onError(done::completeExceptionally)
            .start();
        done.orTimeout(1, TimeUnit.MINUTES).join();
      };
    }
    return service(Blocking.class, mode)::chat;
  }

  void chat(Mode mode, String user, String message) {
    conversation(mode).chat(user, message);
  }

  void chat(String message) {
    chat(Mode.BLOCKING, "alice", message);
  }

  /** The last result that the agent was given. */
  String told() {
    List<ChatMessage> messages = model.lastRequest().messages();
    return Messages.textOf(messages.get(messages.size() - 1));
  }

  static boolean hasMethod(Class<?> type, String name) {
    return Stream.of(type.getMethods()).anyMatch(method -> method.getName().equals(name));
  }
}
