package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.Notices;
import dev.repairscope.internal.engine.Origin;
import dev.repairscope.internal.engine.Prompt;
import dev.repairscope.internal.failure.Masker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates between LangChain4j's messages and the engine's values. */
public final class Messages {
  private Messages() {}

  /** Everything that a message says, its tool calls included. */
  public static String textOf(ChatMessage message) {
    if (message instanceof AiMessage reply) {
      return Stream.concat(
              Stream.ofNullable(reply.text()),
              reply.toolExecutionRequests().stream()
                  .map(call -> call.name() + " " + call.arguments()))
          .collect(Collectors.joining("\n"));
    }
    if (message instanceof UserMessage user) {
      return Results.text(user.contents());
    }
    if (message instanceof ToolExecutionResultMessage result) {
      return Results.text(result.contents());
    }
    return message instanceof SystemMessage system ? system.text() : "";
  }

  /** A specification as models see it. Its metadata may hold objects that are no JSON. */
  public static String jsonOf(ToolSpecification specification) {
    return specification.toBuilder().metadata(new HashMap<>()).build().toJson();
  }

  static ToolCall callOf(ToolExecutionRequest request) {
    return new ToolCall(
        Objects.requireNonNullElse(request.name(), ""),
        Objects.requireNonNullElse(request.arguments(), ""));
  }

  /**
   * The call as a request that a provider will accept. If that is what was sent, it is the same
   * object.
   */
  static ToolExecutionRequest inPlaceOf(ToolExecutionRequest sent, Call call) {
    String arguments = call.wellFormedArguments();
    return call.tool().name().equals(sent.name()) && arguments.equals(sent.arguments())
        ? sent
        : sent.toBuilder().name(call.tool().name()).arguments(arguments).build();
  }

  /**
   * {@code messages} may end with the request itself. {@code pairing} decides about calls without a
   * result.
   */
  static Conversation conversation(
      Origin origin,
      @Nullable UserMessage request,
      List<ChatMessage> messages,
      UnaryOperator<List<ChatMessage>> pairing) {
    int last = messages.size() - 1;
    boolean endsWithRequest = last >= 0 && messages.get(last) instanceof UserMessage;
    List<ChatMessage> earlier =
        new ArrayList<>(messages.subList(0, endsWithRequest ? last : last + 1));
    return new Conversation(
        origin,
        request == null ? "" : textOf(request),
        () -> {
          List<ChatMessage> paired = pairing.apply(earlier);
          return IntStream.range(0, paired.size())
              .mapToObj(index -> messageAt(paired, index))
              .flatMap(Optional::stream)
              .toList();
        });
  }

  static List<ChatMessage> of(Prompt prompt, Masker masker) {
    List<ChatMessage> messages =
        new ArrayList<>(
            List.of(SystemMessage.from(prompt.instructions()), UserMessage.from(prompt.task())));
    prompt.rounds().forEach(round -> addRound(round, messages, masker));
    return messages;
  }

  private static void addRound(Prompt.Round round, List<ChatMessage> messages, Masker masker) {
    AiMessage reply = ((ModelReply) round.reply()).message();
    List<ToolExecutionRequest> ran = new ArrayList<>();
    List<ChatMessage> results = new ArrayList<>();
    for (Prompt.Outcome outcome : round.outcomes()) {
      ToolExecutionRequest request =
          inPlaceOf(reply.toolExecutionRequests().get(ran.size()), outcome.call());
      ran.add(request);
      results.add(
          ToolExecutionResultMessage.builder()
              .id(request.id())
              .toolName(request.name())
              .text(masker.maskOwn(outcome.text()))
              .isError(outcome.failed())
              .build());
    }
    messages.add(reply.toBuilder().toolExecutionRequests(ran).build());
    messages.addAll(results);
  }

  /** A result is no message of its own, but a part of the reply that called for it. */
  private static Optional<Conversation.Message> messageAt(List<ChatMessage> messages, int index) {
    ChatMessage message = messages.get(index);
    if (message instanceof AiMessage reply) {
      return Optional.of(
          new Conversation.Message.FromModel(
              Objects.requireNonNullElse(reply.text(), ""),
              pastCalls(reply, History.resultsAfter(messages, index))));
    }
    if (message instanceof UserMessage) {
      return Optional.of(new Conversation.Message.FromUser(textOf(message)));
    }
    return message instanceof SystemMessage system
        ? Optional.of(new Conversation.Message.Instructions(system.text()))
        : Optional.empty();
  }

  /** Pairs the calls of a reply with their results: by id, or by position where ids are null. */
  private static List<Conversation.PastCall> pastCalls(
      AiMessage reply, List<ToolExecutionResultMessage> results) {
    List<Conversation.PastCall> calls = new ArrayList<>();
    for (ToolExecutionRequest request : reply.toolExecutionRequests()) {
      ToolCall call = callOf(request);
      History.takeResultOf(request, results)
          .ifPresent(
              result ->
                  calls.add(
                      new Conversation.PastCall(
                          call.tool(), call.arguments(), textOf(result), statusOf(result))));
    }
    return calls;
  }

  private static Status statusOf(ToolExecutionResultMessage result) {
    if (Objects.equals(result.isError(), false)) {
      return Status.SUCCEEDED;
    }
    if (textOf(result).contains(Notices.UNKNOWN_OUTCOME)) {
      return Status.UNKNOWN;
    }
    return result.isError() == null ? Status.SUCCEEDED : Status.FAILED;
  }

  /** The same request with other messages. */
  static ChatRequest withMessages(ChatRequest request, List<ChatMessage> messages) {
    return ChatRequest.builder().messages(messages).parameters(request.parameters()).build();
  }
}
