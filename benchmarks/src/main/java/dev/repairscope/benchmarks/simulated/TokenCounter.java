package dev.repairscope.benchmarks.simulated;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Counts cl100k_base tokens: every message, with its framing, and every tool's JSON schema. */
public final class TokenCounter {
  private static final Encoding ENCODING =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.CL100K_BASE);

  /** The role and the delimiters around each message, and around each tool call. */
  private static final int FRAME = 4;

  /** Longer texts are whole-history prompts: each is new, but most of its lines are not. */
  private static final int LONGEST_CACHED = 2000;

  private final Map<String, Integer> texts = new ConcurrentHashMap<>();
  private final Map<ToolSpecification, Integer> tools = new ConcurrentHashMap<>();

  public int count(ChatRequest request) {
    int tokens = 0;
    for (ChatMessage message : request.messages()) {
      tokens += count(message);
    }
    for (ToolSpecification tool : request.toolSpecifications()) {
      tokens += tools.computeIfAbsent(tool, it -> ENCODING.countTokensOrdinary(it.toJson()));
    }
    return tokens;
  }

  public int count(ChatMessage message) {
    if (message instanceof ToolExecutionResultMessage result) {
      return FRAME + count(result.text());
    }
    if (message instanceof AiMessage reply) {
      int tokens = FRAME + count(reply.text());
      for (ToolExecutionRequest call : reply.toolExecutionRequests()) {
        tokens += FRAME + count(call.name()) + count(call.arguments());
      }
      return tokens;
    }
    return FRAME
        + count(
            message instanceof SystemMessage system
                ? system.text()
                : ((UserMessage) message).singleText());
  }

  public int count(@Nullable String text) {
    if (text == null) {
      return 0;
    }
    if (text.length() <= LONGEST_CACHED) {
      return cached(text);
    }
    // No token reaches from a line break into the dash of a list, so the parts add up exactly.
    int tokens = 0;
    int start = 0;
    for (int end = text.indexOf("\n-"); end >= 0; end = text.indexOf("\n-", start)) {
      tokens += cached(text.substring(start, end + 1));
      start = end + 1;
    }
    return tokens + cached(text.substring(start));
  }

  private int cached(String text) {
    Integer known = texts.get(text);
    return known != null ? known : texts.computeIfAbsent(text, ENCODING::countTokensOrdinary);
  }
}
