package dev.repairscope.benchmarks.repairs;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.List;

/** A logged call, with what the agent said as it made it and what it got back. */
record Exchange(String said, ToolCall call, Reply reply) {
  record Reply(String text, boolean failed) {}

  AiMessage asRequest(String id) {
    return AiMessage.builder()
        .text(said.isBlank() ? null : said)
        .toolExecutionRequests(
            List.of(
                ToolExecutionRequest.builder()
                    .id(id)
                    .name(call.tool())
                    .arguments(call.arguments())
                    .build()))
        .build();
  }

  /** Equal for calls that mean the same, however their JSON is written. */
  static String key(ToolCall call) {
    return call.tool()
        + " "
        + ArgumentJson.parse(call.arguments())
            .map(ArgumentJson::canonical)
            .orElse(call.arguments());
  }
}
