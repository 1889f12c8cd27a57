package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.engine.Reply;
import java.util.List;
import java.util.Objects;

/**
 * A chat model's reply. The message is kept whole, since a provider may want its signatures back.
 */
record ModelReply(AiMessage message, Form form, boolean cutOff, Tokens tokens) implements Reply {
  @Override
  public String text() {
    return Objects.requireNonNullElse(message.text(), "");
  }

  @Override
  public List<ToolCall> calls() {
    return message.toolExecutionRequests().stream().map(Messages::callOf).toList();
  }
}
