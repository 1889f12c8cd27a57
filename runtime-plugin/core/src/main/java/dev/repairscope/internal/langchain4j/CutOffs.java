package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.ChatResponseMetadata;
import dev.langchain4j.model.output.FinishReason;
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

  /** {@code outputLimit} gives the most tokens that the model was allowed, if that is known. */
  static boolean isCutOff(ChatResponse response, Supplier<@Nullable Integer> outputLimit) {
    if (response.finishReason() == FinishReason.LENGTH) {
      return true;
    }
    // Ollama's and Gemini's clients report any reply with a call as a plain call.
    Integer written =
        response.tokenUsage() == null ? null : response.tokenUsage().outputTokenCount();
    if (written != null && written.equals(outputLimit.get())) {
      return true;
    }
    return response.metadata().getClass() != ChatResponseMetadata.class
        && rawReplies(response).anyMatch(CutOffs::namesLimit);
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
