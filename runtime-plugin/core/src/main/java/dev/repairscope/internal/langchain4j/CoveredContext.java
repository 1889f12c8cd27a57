package dev.repairscope.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.ChatMemoryProvider;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.memory.ChatMemoryService;

/**
 * The settings of an AI service, with our tool service in place before the builder fills them in.
 */
final class CoveredContext extends AiServiceContext {

  private volatile boolean validated;

  CoveredContext(Class<?> type, Core core, Team team) {
    super(type);
    InterceptingToolService tools;
    if (core.policy().observeOnly()) {
      tools = new ObservingToolService(this, core, team);
    } else {
      tools =
          Features.ROUND_HOOKS
              ? RoundHooksToolService.create(this, core, team)
              : new NextRequestToolService(this, core, team);
    }
    toolService = tools;
    EventTap.install(this, tools::hear);
  }

  /** A builder tells nobody when it builds the service, but it does ask this then. */
  @Override
  public boolean hasChatMemory() {
    if (!validated && toolService instanceof InterceptingToolService tools) {
      tools.workflows.validate();
      validated = true;
    }
    return super.hasChatMemory();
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

    /**
     * A stream looks its memory up for each message. Guardrails never get the guarded one, since
     * they run while no call is open.
     */
    @Override
    public ChatMemory getOrCreateInvocationChatMemory(InvocationContext context) {
      ChatMemory memory = super.getOrCreateInvocationChatMemory(context);
      Invocation invocation =
          toolService instanceof RepairingToolService
              ? Invocation.find(context.invocationId())
              : null;
      return invocation != null && invocation.transcript().awaitsResults()
          ? new GuardedMemory(memory, invocation.transcript())
          : memory;
    }
  }
}
