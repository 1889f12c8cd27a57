package dev.repairscope.peers;

import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.Tokens;
import dev.repairscope.internal.langchain4j.Usage;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** One ability of a group as a model. */
record GroupModel(Group group, String ability) implements ChatModel {
  @Override
  public ChatResponse doChat(ChatRequest request) {
    return begin(request).get();
  }

  /**
   * Peers and reviewers block, so the work gets a thread of its own, which cancelling interrupts.
   */
  @Override
  public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
    Supplier<ChatResponse> work = begin(request);
    CompletableFuture<ChatResponse> response = new CompletableFuture<>();
    Runnable task =
        () -> {
          try {
            response.complete(work.get());
          } catch (RuntimeException | Error e) {
            response.completeExceptionally(e);
          }
        };
    Thread worker =
        new Thread(group.core().engine().contextCarrier().apply(task), "repairscope-peers");
    worker.setDaemon(true);
    worker.start();
    response.whenComplete(
        (value, error) -> {
          if (response.isCancelled()) {
            worker.interrupt();
          }
        });
    return response;
  }

  /** What every holder supports, since any of them may get the request. */
  @Override
  public Set<Capability> supportedCapabilities() {
    Set<Capability> shared = EnumSet.allOf(Capability.class);
    for (Peer peer : group.mesh().holders(ability)) {
      shared.retainAll(
          peer.worker instanceof Worker.Model worker
              ? worker.model().supportedCapabilities()
              : Set.of());
    }
    return shared;
  }

  @Override
  public String toString() {
    return group.name() + "." + ability;
  }

  /** Finds the run now, on the thread that knows it. */
  private Supplier<ChatResponse> begin(ChatRequest request) {
    Task task = group.task(ability, "", Input.Chat.of(request));
    Visit visit = Visit.asModel(group.core(), group.name(), task.input().text());
    return () ->
        visit.during(
            () -> {
              Output output = new Assignment(group, visit, task).complete(null).output();
              return costing(((Output.Reply) output).response(), visit.produced());
            });
  }

  /** A correction's tokens are in the repair budget already, so it reports the first answer's. */
  private static ChatResponse costing(ChatResponse response, Tokens tokens) {
    return Usage.reported(response).equals(tokens)
        ? response
        : ChatResponse.builder()
            .aiMessage(response.aiMessage())
            .id(response.id())
            .modelName(response.modelName())
            .finishReason(response.finishReason())
            .tokenUsage(new TokenUsage((int) tokens.input(), (int) tokens.output()))
            .build();
  }
}
