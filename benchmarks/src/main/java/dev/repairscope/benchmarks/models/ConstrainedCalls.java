package dev.repairscope.benchmarks.models;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.langchain4j.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Tool calling for a model that was never taught it. The tools and the earlier calls are shown as
 * text, and the server's grammar holds each reply to one call that fits a schema, or to none. The
 * model still chooses the tool and every value.
 */
final class ConstrainedCalls implements ChatModel {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String NO_CALL = "stop";

  private final ChatModel model;

  ConstrainedCalls(ChatModel model) {
    this.model = model;
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    List<ToolSpecification> tools = ServedModel.inFixedOrder(request).toolSpecifications();
    if (tools.isEmpty()) {
      return model.chat(request);
    }
    ChatResponse response =
        model.chat(
            ChatRequest.builder()
                .messages(asText(request.messages(), tools))
                .responseFormat(format(tools))
                .build());
    String text = Objects.requireNonNullElse(response.aiMessage().text(), "");
    AiMessage reply =
        ArgumentJson.parse(text)
            .filter(call -> call.path("arguments").isObject())
            .map(
                call ->
                    ToolExecutionRequest.builder()
                        .id("call_" + request.messages().size())
                        .name(call.path("tool").asText())
                        .arguments(call.path("arguments").toString())
                        .build())
            .map(AiMessage::from)
            .orElseGet(() -> AiMessage.from(text));
    return response.toBuilder().aiMessage(reply).build();
  }

  private static List<ChatMessage> asText(
      List<ChatMessage> messages, List<ToolSpecification> tools) {
    StringBuilder system = new StringBuilder();
    List<ChatMessage> turns = new ArrayList<>();
    for (ChatMessage message : messages) {
      if (message instanceof SystemMessage instructions) {
        system.append(instructions.text()).append("\n\n");
      } else if (message instanceof AiMessage reply && reply.hasToolExecutionRequests()) {
        reply.toolExecutionRequests().forEach(call -> turns.add(asText(call)));
      } else if (message instanceof ToolExecutionResultMessage) {
        turns.add(UserMessage.from("Result: " + Messages.textOf(message)));
      } else {
        turns.add(message);
      }
    }
    system.append("Tools:\n");
    tools.forEach(tool -> system.append(json(tool)).append('\n'));
    system.append("\nReply with one call, as {\"tool\":NAME,\"arguments\":{...}}.");
    system.append(" For no call, reply {\"tool\":\"" + NO_CALL + "\"}.");
    turns.add(0, SystemMessage.from(system.toString()));
    return turns;
  }

  private static AiMessage asText(ToolExecutionRequest call) {
    return AiMessage.from(
        "{\"tool\":\"%s\",\"arguments\":%s}".formatted(call.name(), call.arguments()));
  }

  private static ResponseFormat format(List<ToolSpecification> tools) {
    ObjectNode schema = JSON.createObjectNode();
    ArrayNode choices = schema.putArray("anyOf");
    for (ToolSpecification tool : tools) {
      ObjectNode parameters = json(tool).withObject("/parameters").put("type", "object");
      parameters.withObject("/properties");
      ObjectNode choice = choice(choices, tool.name());
      choice.withObject("/properties").set("arguments", parameters);
      choice.withArray("/required").add("arguments");
    }
    choice(choices, NO_CALL);
    return ResponseFormat.builder()
        .type(ResponseFormatType.JSON)
        .jsonSchema(
            JsonSchema.builder()
                .name("call")
                .rootElement(JsonRawSchema.from(schema.toString()))
                .build())
        .build();
  }

  private static ObjectNode choice(ArrayNode choices, String tool) {
    ObjectNode choice = choices.addObject().put("type", "object");
    choice.withObject("/properties/tool").put("const", tool);
    choice.withArray("/required").add("tool");
    return choice;
  }

  private static ObjectNode json(ToolSpecification tool) {
    return ArgumentJson.parse(Messages.jsonOf(tool)).orElseThrow();
  }
}
