package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.repairscope.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** One logged message, in OpenAI's spelling or LangChain4j's. */
record Message(Role role, JsonNode json) {
  enum Role {
    SYSTEM,
    USER,
    ASSISTANT,
    TOOL,
    OTHER
  }

  /** A call as the model asked for it. The id is empty if there was none. */
  record RequestedCall(String id, String tool, String arguments) {}

  /** Empty if this is no message. */
  static Optional<Role> roleOf(JsonNode json) {
    JsonNode role = first(json, "role", "type");
    return switch (role.asText().strip().toLowerCase(Locale.ROOT)) {
      case "system", "developer" -> Optional.of(Role.SYSTEM);
      case "user" -> Optional.of(Role.USER);
      case "assistant", "ai" -> Optional.of(Role.ASSISTANT);
      case "tool", "function", "tool_execution_result" -> Optional.of(Role.TOOL);
      case "custom" -> Optional.of(Role.OTHER);
      default -> json.path("role").isTextual() ? Optional.of(Role.OTHER) : Optional.empty();
    };
  }

  String text() {
    JsonNode content = first(json, "content", "text", "contents");
    if (!content.isArray() || !(content.isEmpty() || content.path(0).has("type"))) {
      return asText(content);
    }
    StringJoiner text = new StringJoiner("\n");
    for (JsonNode part : content) {
      String type = part.path("type").asText();
      if (type.equals("tool_use")) {
        throw new BadRecord(
            "tool_use blocks are not read; convert the log to OpenAI's chat format");
      }
      text.add(part.has("text") ? asText(part.get("text")) : "[" + type + "]");
    }
    return text.toString();
  }

  List<RequestedCall> calls() {
    JsonNode listed = first(json, "tool_calls", "toolExecutionRequests", "function_call");
    List<RequestedCall> calls = new ArrayList<>();
    for (JsonNode call : listed.isObject() ? List.of(listed) : ChatLog.unquoted(listed)) {
      JsonNode function = call.has("function") ? call.get("function") : call;
      if (!function.isObject()) {
        throw new BadRecord("a tool call is not an object with a name and arguments");
      }
      calls.add(
          new RequestedCall(
              asText(call.path("id")),
              asText(function.path("name")),
              asText(function.path("arguments"))));
    }
    return calls;
  }

  /** Whether this result names that call: by id, or where it has none by tool, or by neither. */
  boolean answers(RequestedCall call) {
    String id = asText(first(json, "tool_call_id", "id"));
    String tool = asText(first(json, "name", "toolName"));
    if (id.isEmpty() || call.id().isEmpty()) {
      return tool.isEmpty() || tool.equals(call.tool());
    }
    return id.equals(call.id());
  }

  /** Empty if the log does not say whether this result is an error. */
  Optional<Boolean> errorFlag() {
    JsonNode flag = first(json, "is_error", "isError", "error");
    if (flag.isMissingNode()) {
      String status = json.path("status").asText();
      return status.equals("error") ? Optional.of(true) : Optional.empty();
    }
    return Optional.of(flag.asBoolean() || flag.asText().equalsIgnoreCase("true"));
  }

  Optional<Tokens> usage() {
    JsonNode input = first(json.path("usage"), "prompt_tokens", "input_tokens");
    JsonNode output = first(json.path("usage"), "completion_tokens", "output_tokens");
    return input.asLong() > 0
        ? Optional.of(new Tokens(input.asLong(), Math.max(0, output.asLong())))
        : Optional.empty();
  }

  private static JsonNode first(JsonNode object, String... keys) {
    for (String key : keys) {
      if (object.hasNonNull(key)) {
        return object.get(key);
      }
    }
    return MissingNode.getInstance();
  }

  private static String asText(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText("");
  }
}
