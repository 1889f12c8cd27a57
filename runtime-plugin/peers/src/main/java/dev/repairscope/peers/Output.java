package dev.repairscope.peers;

import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.langchain4j.Messages;
import dev.repairscope.internal.langchain4j.Results;

/** What a peer answered. */
sealed interface Output {
  /** As a scorer or a reviewer reads it, with any tool calls. */
  String text();

  record Reply(ChatResponse response) implements Output {
    @Override
    public String text() {
      return Messages.textOf(response.aiMessage());
    }
  }

  record Result(ToolExecutionResult result) implements Output {
    @Override
    public String text() {
      return Results.text(result.resultContents());
    }
  }
}
