package dev.repairscope.testing;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A model that gives the replies it was given, in order, and then says "done". Each reply reports
 * 100 input and 10 output tokens. Thread-safe.
 */
public final class ScriptedModel implements ChatModel {
  private final Deque<Function<ChatRequest, ChatResponse>> script = new ArrayDeque<>();
  private final List<ChatRequest> requests = new CopyOnWriteArrayList<>();
  private Function<ChatRequest, ChatResponse> afterwards =
      request -> respond(AiMessage.from("done"));
  private int callIds;

  /** A call whose arguments are JSON with {@code `} in place of {@code "}, to spare the escapes. */
  public static ToolExecutionRequest call(String tool, String arguments) {
    return ToolExecutionRequest.builder().name(tool).arguments(json(arguments)).build();
  }

  /** Turns each {@code `} into {@code "}. */
  public static String json(String text) {
    return text.replace('`', '"');
  }

  /** Adds a reply with one call, written as for {@link #call}. */
  public ScriptedModel calls(String tool, String arguments) {
    return calls(call(tool, arguments));
  }

  /** Adds a reply with these calls, each of which gets an id. */
  public ScriptedModel calls(ToolExecutionRequest... calls) {
    return replies(request -> withIds(calls));
  }

  /** Adds a reply in words. */
  public ScriptedModel says(String text) {
    return replies(request -> AiMessage.from(text));
  }

  /** Adds a reply that is worked out from the request, or that throws. */
  public ScriptedModel replies(Function<ChatRequest, AiMessage> reply) {
    return responds(reply.andThen(ScriptedModel::respond));
  }

  /** Adds a response with its own metadata. */
  public synchronized ScriptedModel responds(Function<ChatRequest, ChatResponse> response) {
    script.add(response);
    return this;
  }

  /** Makes this call whenever the script has run out. */
  public ScriptedModel alwaysCalls(String tool, String arguments) {
    return always(request -> withIds(call(tool, arguments)));
  }

  /** Replies so whenever the script has run out. */
  public synchronized ScriptedModel always(Function<ChatRequest, AiMessage> reply) {
    afterwards = reply.andThen(ScriptedModel::respond);
    return this;
  }

  /** A reply with these calls, each with an id that this model has not used. */
  public synchronized AiMessage withIds(ToolExecutionRequest... calls) {
    return AiMessage.from(
        Stream.of(calls).map(call -> call.toBuilder().id("call-" + ++callIds).build()).toList());
  }

  /** Every request so far. */
  public List<ChatRequest> requests() {
    return List.copyOf(requests);
  }

  public ChatRequest lastRequest() {
    return requests.get(requests.size() - 1);
  }

  /** The same script as a streaming model, which answers on the executor's threads. */
  public StreamingChatModel streaming(Executor executor) {
    return new StreamedModel(this, executor);
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    requests.add(request);
    return next().apply(request);
  }

  @Override
  public CompletableFuture<ChatResponse> doChatAsync(ChatRequest request) {
    return CompletableFuture.completedFuture(request).thenApply(this::doChat);
  }

  private synchronized Function<ChatRequest, ChatResponse> next() {
    return script.isEmpty() ? afterwards : script.remove();
  }

  private static ChatResponse respond(AiMessage reply) {
    return ChatResponse.builder().aiMessage(reply).tokenUsage(new TokenUsage(100, 10)).build();
  }
}
