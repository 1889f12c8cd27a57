package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Shows executions to a second tool service, as if they were one round of an agent that nobody
 * listens to. LangChain4j keeps {@code @CompensateFor} methods to itself, and gives them out or
 * runs them only while it processes a round.
 */
final class ShadowRound {
  private ShadowRound() {}

  /** Returns the result messages as the shadow would store them, in order. Nothing runs again. */
  static List<ToolExecutionResultMessage> show(
      ToolService shadow,
      List<ToolExecutionRequest> requests,
      List<ToolExecutionResult> results,
      InvocationContext context) {
    Iterator<ToolExecutionResult> canned = results.iterator();
    ToolExecutor replay =
        new ToolExecutor() {
          @Override
          public String execute(ToolExecutionRequest request, Object memoryId) {
            return canned.next().resultText();
          }

          @Override
          public ToolExecutionResult executeWithContext(
              ToolExecutionRequest request, InvocationContext same) {
            return canned.next();
          }
        };
    Map<String, ToolExecutor> executors = new HashMap<>();
    requests.forEach(request -> executors.put(request.name(), replay));
    List<ChatMessage> stored = new ArrayList<>();
    shadow.executeInferenceAndToolsLoop(
        new AiServiceContext(Object.class) {},
        context.chatMemoryId(),
        response(AiMessage.from(requests)),
        ChatRequestParameters.builder().build(),
        List.of(),
        null,
        context,
        ToolServiceContext.builder().toolExecutors(executors).build(),
        request -> {
          stored.addAll(request.messages());
          return response(AiMessage.from("done"));
        });
    return History.resultsAfter(stored, 0);
  }

  private static ChatResponse response(AiMessage message) {
    return ChatResponse.builder().aiMessage(message).build();
  }
}
