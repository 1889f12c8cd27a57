package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.failure.Accessors;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes a reply that met the output limit. Some clients close the brackets of its last call,
 * so that it looks whole.
 */
final class CutOffs {
  private static final List<String> REASON_PATHS =
      List.of(
          "/stop_reason",
          "/delta/stop_reason",
          "/done_reason",
          "/candidates/0/finishReason",
          "/choices/0/finish_reason");
  private static final Set<String> REASONS =
      Set.of("max_tokens", "MAX_TOKENS", "length", "model_context_window_exceeded");

  private CutOffs() {}

  /** {@code defaults} gives the model's own parameters, which hold where the request sets none. */
  static boolean isCutOff(
      ChatResponse response,
      ChatRequest request,
      Supplier<@Nullable ChatRequestParameters> defaults) {
    return response.finishReason() == FinishReason.LENGTH
        || spentLimit(
            response, request.maxOutputTokens() == null ? defaults.get() : request.parameters())
        || (response.metadata().getClass() != ChatResponseMetadata.class
            && rawReplies(response).anyMatch(CutOffs::namesLimit));
  }

  /**
   * The reply with {@code LENGTH} as its reason if it was cut off, whatever its client called it.
   */
  static ChatResponse marked(
      ChatResponse response, ChatRequest request, @Nullable ChatRequestParameters defaults) {
    return isCutOff(response, request, () -> defaults)
        ? ChatResponse.builder()
            .aiMessage(response.aiMessage())
            .metadata(response.metadata().toBuilder().finishReason(FinishReason.LENGTH).build())
            .build()
        : response;
  }

  /** The call with its closing brace taken back, so that no rule will run it. */
  static ToolExecutionRequest asWritten(ToolExecutionRequest call) {
    String arguments = Objects.requireNonNullElse(call.arguments(), "").strip();
    if (!arguments.isEmpty() && !ArgumentJson.isObject(arguments)) {
      return call;
    }
    String open =
        arguments.isEmpty() ? "{" : arguments.substring(0, arguments.length() - 1).strip();
    // An open string shows that more was to come, where a missing brace alone might be a slip.
    return call.toBuilder().arguments(open + (open.length() == 1 ? "\"" : ",\"")).build();
  }

  /**
   * Ollama's and Gemini's clients drop the reason of a reply with a call. Gemini's limit includes
   * its thinking.
   */
  private static boolean spentLimit(
      ChatResponse response, @Nullable ChatRequestParameters parameters) {
    Integer limit = parameters == null ? null : parameters.maxOutputTokens();
    TokenUsage usage = response.tokenUsage();
    return limit != null
        && limit > 0
        && usage != null
        && (limit.equals(usage.outputTokenCount()) || limit == Usage.reported(response).output());
  }

  private static Stream<String> rawReplies(ChatResponse response) {
    Stream<Object> events =
        Accessors.read(response.metadata(), "rawServerSentEvents")
            .flatMap(
                all ->
                    all instanceof List<?> list
                        ? list.subList(Math.max(0, list.size() - 4), list.size()).stream()
                        : Stream.empty())
            .flatMap(event -> Accessors.read(event, "data"));
    return Stream.concat(Accessors.read(response.metadata(), "rawHttpResponse.body"), events)
        .map(Object::toString);
  }

  private static boolean namesLimit(String raw) {
    return REASONS.stream().anyMatch(raw::contains)
        && ArgumentJson.parse(raw)
            .filter(
                reply ->
                    REASON_PATHS.stream()
                        .anyMatch(path -> REASONS.contains(reply.at(path).asText())))
            .isPresent();
  }
}
