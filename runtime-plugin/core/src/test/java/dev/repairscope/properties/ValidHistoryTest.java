package dev.repairscope.properties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Mode;
import dev.repairscope.Mode.Assistant;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.engine.Threads;
import dev.repairscope.testing.ScriptedModel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A model that refuses malformed history as providers do never has cause to. */
class ValidHistoryTest {
  private static final int CONVERSATIONS = Integer.getInteger("repairscope.runs", 400);

  /** What befalls a conversation while one of its tools runs. */
  private enum Mishap {
    NONE,
    HANDLER_ABORTS,
    PAUSE_FOR_PERSON,
    CRASH,
    OVERLAPPING_TURN,
    CANCELLATION
  }

  @Test
  void everyRequestIsOneThatProvidersAccept() {
    Set<Mishap> met = EnumSet.noneOf(Mishap.class);
    for (int seed = 0; seed < CONVERSATIONS; seed++) {
      Chat chat = new Chat(seed);
      CachingClassLoader.during(chat::play);

      assertThat(chat.refused).as("seed %d, %s", seed, chat.mode).isEmpty();
      met.addAll(chat.met);
    }
    assertThat(met).hasSize(Mishap.values().length - (Mode.HAS_ASYNC ? 0 : 1));
  }

  private static final class Chat implements ToolExecutor {
    final List<String> refused = new CopyOnWriteArrayList<>();
    final Set<Mishap> met = EnumSet.noneOf(Mishap.class);
    final Mode mode;
    private final Dice dice;
    private final ChatMemory memory;
    private final Assistant assistant;
    private final Deque<String> questions = new ArrayDeque<>();
    private final Deque<Runnable> tasks = new ArrayDeque<>();
    private final List<Runnable> afterTurn = new ArrayList<>();
    private CompletableFuture<String> cancellable;
    private int count;

    Chat(int seed) {
      dice = new Dice(seed, "history");
      mode =
          dice.among(
              Stream.of(Mode.SYNC, Mode.STREAM, Mode.FUTURE)
                  .filter(Mode.available()::contains)
                  .toList());
      memory = MessageWindowChatMemory.withMaxMessages(dice.oneIn(3) ? 1_000 : 3 + dice.below(10));
      ScriptedModel model = new ScriptedModel().always(this::reply);
      AiServices<Assistant> service =
          RepairScope.defaults()
              .aiServices(Assistant.class)
              .chatModel(model)
              .streamingChatModel(model.streaming(Runnable::run))
              .chatMemory(memory)
              .tools(
                  Map.<ToolSpecification, ToolExecutor>of(
                      ToolSpecification.builder().name("work").build(), this))
              .toolExecutionErrorHandler(
                  (error, context) -> {
                    throw new Conversation.Abort();
                  });
      // Before 1.22 LangChain4j itself gives up when a window is left with no message at all.
      if (!Mode.HAS_ASYNC || dice.oneIn(2)) {
        service.systemMessageProvider(id -> "Be brief.");
      }
      assistant =
          (mode == Mode.FUTURE ? service.executeToolsConcurrently(this::schedule) : service)
              .build();
    }

    /** The future of a turn must exist before its tools run, so that one of them can cancel it. */
    private void schedule(Runnable task) {
      if (questions.size() == 1) {
        tasks.add(task);
      } else {
        task.run();
      }
    }

    Chat play() {
      for (int turn = 0; turn < 4; turn++) {
        ask(mode);
        afterTurn.forEach(Runnable::run);
        afterTurn.clear();
      }
      return this;
    }

    private void ask(Mode how) {
      questions.push("Question " + ++count);
      Throwable thrown =
          catchThrowable(
              () -> {
                if (how == Mode.FUTURE) {
                  cancellable = assistant.future(questions.peek());
                  while (!tasks.isEmpty()) {
                    tasks.remove().run();
                  }
                  Threads.valueOf(cancellable.orTimeout(30, TimeUnit.SECONDS));
                } else {
                  how.ask(assistant, questions.peek());
                }
              });
      questions.pop();
      if (thrown != null
          && !(thrown instanceof Conversation.Abort || thrown instanceof CancellationException)) {
        refused.add(thrown.toString());
      }
    }

    private AiMessage reply(ChatRequest request) {
      List<ChatMessage> messages = request.messages();
      List<String> ids =
          messages.stream()
              .filter(ToolExecutionResultMessage.class::isInstance)
              .map(result -> ((ToolExecutionResultMessage) result).id())
              .toList();
      boolean accepted =
          !ids.contains("")
              && ids.stream().allMatch(Objects::nonNull)
              && Set.copyOf(ids).size() == ids.size()
              && History.isWellFormed(messages)
              && messages.contains(UserMessage.from(questions.peek()))
              && !(messages.get(messages.size() - 1) instanceof AiMessage)
              && messages.stream()
                  .noneMatch(
                      message ->
                          message instanceof AiMessage reply
                              && !reply.hasToolExecutionRequests()
                              && (reply.text() == null || reply.text().isBlank()));
      if (!accepted) {
        refused.add(questions.peek() + ": " + messages.stream().map(Step::of).toList());
      }
      if (dice.oneIn(2)) {
        return AiMessage.builder().text(dice.any("Done.", "Done.", "", null)).build();
      }
      return AiMessage.from(Stream.generate(this::call).limit(dice.any(1, 1, 2, 3, 12)).toList());
    }

    private ToolExecutionRequest call() {
      String id = dice.oneIn(4) ? dice.any("", null, "call_0") : "call-" + ++count;
      return ToolExecutionRequest.builder()
          .id(id)
          .name("work")
          .arguments("{\"n\":" + (dice.oneIn(4) ? 0 : ++count) + "}")
          .build();
    }

    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
      Mishap mishap =
          questions.size() == 1 && dice.oneIn(6) ? dice.any(Mishap.values()) : Mishap.NONE;
      met.add(mishap == Mishap.CANCELLATION && mode != Mode.FUTURE ? Mishap.NONE : mishap);
      switch (mishap) {
        case PAUSE_FOR_PERSON ->
            afterTurn.add(() -> memory.add(ToolExecutionResultMessage.from(request, "Approved.")));
        case CRASH -> {
          List<ChatMessage> stored = List.copyOf(memory.messages());
          afterTurn.add(
              () -> {
                memory.clear();
                stored.forEach(memory::add);
              });
        }
        case OVERLAPPING_TURN ->
            CompletableFuture.runAsync(() -> ask(Mode.SYNC), task -> new Thread(task).start())
                .join();
        case CANCELLATION ->
            Optional.ofNullable(cancellable).ifPresent(answer -> answer.cancel(true));
        case NONE, HANDLER_ABORTS -> {}
      }
      if (mishap == Mishap.HANDLER_ABORTS || mishap == Mishap.PAUSE_FOR_PERSON) {
        throw new IllegalStateException("Stop");
      }
      return "ok";
    }
  }
}
