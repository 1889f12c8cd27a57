package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.memory.ChatMemory;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Orders the storing of a reply with the cancellation of its run. A reply that LangChain4j stored
 * just after a cancellation would keep its calls unanswered, and no later event would tell us.
 */
record GuardedMemory(ChatMemory memory, Transcript transcript) implements ChatMemory {
  @Override
  public void add(ChatMessage message) {
    guard(
        List.of(message),
        () -> {
          memory.add(message);
          return CompletableFuture.completedFuture(null);
        });
  }

  @Override
  public CompletableFuture<Void> addAsync(List<ChatMessage> messages) {
    return guard(messages, () -> memory.addAsync(messages));
  }

  @Override
  public Object id() {
    return memory.id();
  }

  @Override
  public List<ChatMessage> messages() {
    return memory.messages();
  }

  @Override
  public CompletableFuture<List<ChatMessage>> messagesAsync() {
    return memory.messagesAsync();
  }

  @Override
  public void set(Iterable<ChatMessage> messages) {
    memory.set(messages);
  }

  @Override
  public CompletableFuture<Void> setAsync(List<ChatMessage> messages) {
    return memory.setAsync(messages);
  }

  @Override
  public void clear() {
    memory.clear();
  }

  private CompletableFuture<Void> guard(
      List<ChatMessage> messages, Supplier<CompletableFuture<Void>> store) {
    boolean hasCalls =
        messages.size() == 1
            && messages.get(0) instanceof AiMessage reply
            && reply.hasToolExecutionRequests();
    return hasCalls ? transcript.storeReply(store) : store.get();
  }
}
