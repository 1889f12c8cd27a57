package dev.repairscope.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.memory.ChatMemoryService;
import dev.repairscope.internal.call.Engine;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;

/**
 * The settings of an AI service, with the interceptor in place before the builder fills them in.
 */
final class CoveredContext extends AiServiceContext {
  private static final List<Class<?>> CAN_BE_CANCELLED =
      List.of(
          TokenStream.class, CompletableFuture.class, CompletionStage.class, Flow.Publisher.class);

  private final boolean observeOnly;

  CoveredContext(Class<?> type, Engine engine, Team team) {
    super(type);
    observeOnly = engine.policy().observeOnly();
    InterceptingToolService tools =
        observeOnly
            ? new ObservingToolService(this, engine, team)
            : new RepairingToolService(this, engine, team);
    eventListenerRegistrar = new Tap(eventListenerRegistrar, tools::hear);
    toolService = tools;
  }

  @Override
  public void initChatMemories(ChatMemory memory) {
    chatMemoryService = new Memories(memory);
  }

  @Override
  public void initChatMemories(ChatMemoryProvider provider) {
    chatMemoryService = new Memories(provider);
  }

  private final class Memories extends ChatMemoryService {
    Memories(ChatMemory memory) {
      super(memory);
    }

    Memories(ChatMemoryProvider provider) {
      super(provider);
    }

    @Override
    public ChatMemory getOrCreateInvocationChatMemory(InvocationContext context) {
      ChatMemory memory = super.getOrCreateInvocationChatMemory(context);
      Type returned = context.methodReturnType();
      Type raw = returned instanceof ParameterizedType generic ? generic.getRawType() : returned;
      boolean guarded =
          !observeOnly && raw instanceof Class<?> rawClass && CAN_BE_CANCELLED.contains(rawClass);
      return guarded ? new GuardedMemory(memory, context) : memory;
    }
  }
}
