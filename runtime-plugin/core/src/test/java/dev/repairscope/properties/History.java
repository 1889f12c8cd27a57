package dev.repairscope.properties;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What providers ask of a list of messages. */
final class History {

  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private History() {}

  static boolean isAccepted(List<ChatMessage> request) {
    return request.stream().anyMatch(UserMessage.class::isInstance) && isWellFormed(request);
  }

  /** Each call is a JSON object, and is followed at once by its one result, in order. */
  static boolean isWellFormed(List<ChatMessage> messages) {
    Deque<ToolExecutionRequest> open = new ArrayDeque<>();
    for (ChatMessage message : messages) {
      if (message instanceof ToolExecutionResultMessage result) {
        if (open.isEmpty() || !open.remove().id().equals(result.id())) {
          return false;
        }
      } else if (!open.isEmpty()) {
        return false;
      } else if (message instanceof AiMessage reply) {
        open.addAll(reply.toolExecutionRequests());
        if (!open.stream().allMatch(call -> isObject(call.arguments()))) {
          return false;
        }
      }
    }
    return open.isEmpty();
  }

  private static boolean isObject(String arguments) {
    try {
      return JSON.readTree(arguments).isObject();
    } catch (JsonProcessingException e) {
      return false;
    }
  }
}
