package dev.repairscope.peers;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.call.Conversation;
import dev.repairscope.internal.call.Results;

/** What a peer answered. */
sealed interface Output {
  /** As a scorer or a reviewer reads it, with any tool calls. */
  String text();

  record Reply(ChatResponse response) implements Output {
    @Override
    public String text() {
      return Conversation.textOf(response.aiMessage());
    }
  }

  record Result(ToolExecutionResult result) implements Output {
    @Override
    public String text() {
      return Results.text(result.resultContents());
    }
  }
}
