package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.ChatRequest;

/** One request of the agent, before and after the service's transformer. */
record Transformation(ChatRequest before, ChatRequest after) {
  /** Whether the agent's model was given this text. */
  boolean shows(String text) {
    return holds(after, text);
  }

  boolean wasGiven(String text) {
    return holds(before, text);
  }

  boolean removes(String tool) {
    return offers(before, tool) && !offers(after, tool);
  }

  private static boolean holds(ChatRequest request, String text) {
    return request.messages().stream().anyMatch(message -> Messages.textOf(message).contains(text));
  }

  private static boolean offers(ChatRequest request, String tool) {
    return request.toolSpecifications().stream()
        .map(ToolSpecification::name)
        .anyMatch(tool::equals);
  }
}
