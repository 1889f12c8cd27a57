package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.exception.HttpException;
import dev.langchain4j.exception.InvalidRequestException;
import dev.langchain4j.exception.UnsupportedFeatureException;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ToolChoice;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.internal.engine.Prompt;
import dev.repairscope.internal.engine.Reply.Form;
import dev.repairscope.internal.engine.Threads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A repair's request, which makes the model either call a tool or decline through a tool. A small
 * model that may answer freely writes its calls as text.
 */
final class RepairRequest {
  private static final Pattern NAMES_THE_CHOICE = Pattern.compile("(?i)tool[ _]?choice");

  private final ToolSpecification decline;
  private final ChatRequest request;

  RepairRequest(Prompt prompt, OfferedTools tools) {
    String name = "decline";
    while (tools.find(name).isPresent()) {
      name += "_repair";
    }
    decline =
        ToolSpecification.builder()
            .name(name)
            .description("Call this if you cannot fix it.")
            .build();
    request =
        ChatRequest.builder()
            .messages(Messages.of(prompt, tools.core().masker()))
            .toolSpecifications(
                Stream.concat(
                        prompt.tools().stream()
                            .map(tool -> tools.bound(tool.name()).specification()),
                        Stream.of(decline))
                    .toList())
            .build();
  }

  ChatRequest request() {
    return request;
  }

  /**
   * Asks again without the demand if it is rejected, as Ollama's client does, and Anthropic for a
   * model that thinks.
   *
   * @param adapted the request with the application's own settings
   */
  CompletableFuture<ChatResponse> send(ChatRequest adapted, Model model) {
    if (adapted.toolSpecifications().stream()
        .noneMatch(tool -> tool.name().equals(decline.name()))) {
      return model.chat(with(adapted, ToolChoice.AUTO));
    }
    return Threads.guarded(() -> model.chat(with(adapted, ToolChoice.REQUIRED)))
        .exceptionallyCompose(
            error ->
                rejectsTheRequest(Threads.unwrap(error))
                    ? model.chat(with(adapted, ToolChoice.AUTO))
                    : CompletableFuture.failedFuture(error));
  }

  /** A reply that declines has no calls. One that has its calls in its text gets them as calls. */
  ModelReply read(ModelReply reply) {
    boolean asText = !reply.message().hasToolExecutionRequests();
    List<ToolExecutionRequest> calls =
        asText
            ? TextCalls.anywhereIn(reply.text(), request)
            : reply.message().toolExecutionRequests();
    if (calls.isEmpty() || calls.stream().anyMatch(call -> decline.name().equals(call.name()))) {
      return new ModelReply(
          AiMessage.from(reply.text()), Form.CALLS, reply.cutOff(), reply.tokens());
    }
    return asText
        ? new ModelReply(
            reply.message().toBuilder().text(null).toolExecutionRequests(calls).build(),
            TextCalls.hasProse(reply.text(), request) ? Form.PROSE : Form.TEXT,
            reply.cutOff(),
            reply.tokens())
        : reply;
  }

  private static boolean rejectsTheRequest(Throwable error) {
    return error instanceof UnsupportedFeatureException
        || error instanceof InvalidRequestException
        || (error instanceof HttpException http && http.statusCode() == 400)
        || NAMES_THE_CHOICE.matcher(String.valueOf(error.getMessage())).find();
  }

  private static ChatRequest with(ChatRequest request, ToolChoice choice) {
    return request.toolSpecifications().isEmpty()
        ? request
        : ChatRequest.builder()
            .messages(request.messages())
            .parameters(
                request
                    .parameters()
                    .overrideWith(ChatRequestParameters.builder().toolChoice(choice).build()))
            .build();
  }
}
