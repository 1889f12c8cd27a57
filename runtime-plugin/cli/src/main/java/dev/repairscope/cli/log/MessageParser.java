package dev.repairscope.cli.log;

import static dev.repairscope.cli.log.Fields.first;
import static dev.repairscope.cli.log.Fields.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.cli.log.Message.Instructions;
import dev.repairscope.cli.log.Message.Reply;
import dev.repairscope.cli.log.Message.RequestedCall;
import dev.repairscope.cli.log.Message.Result;
import dev.repairscope.cli.log.Message.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a list of messages as OpenAI's chat and Responses formats, Anthropic, LangChain4j's memory
 * and OpenTelemetry spell them. A call in any other spelling is refused, and never passed over.
 */
final class MessageParser {
  private static final Set<String> CALLS =
      Set.of("tool_use", "tool_call", "function_call", "custom_tool_call");
  private static final Set<String> RESULTS =
      Set.of(
          "tool_result", "tool_call_response", "function_call_output", "custom_tool_call_output");

  /** A call of a tool that the provider runs, which an application cannot repair. */
  static final Pattern PROVIDERS_CALL =
      Pattern.compile(
          "(?:server|mcp)_tool_use|(?:mcp|web_search|file_search|code_interpreter|image_generation)_call");

  private static final Pattern PASSED_OVER =
      Pattern.compile(
          "reasoning|(?:redacted_)?thinking|compaction|item_reference|(?:server|mcp)_\\w+|\\w+_tool_result|"
              + PROVIDERS_CALL);

  private static final Pattern NAMES_A_CALL =
      Pattern.compile(
          "(?i)(?:tool|function)[-_]?(?:call|use|re[sq]|invocation)|_call(?:_output)?$|^tool-|^dynamic-tool$");

  private enum Role {
    SYSTEM,
    USER,
    ASSISTANT,
    TOOL,
    OTHER
  }

  private final List<Message> messages = new ArrayList<>();

  private MessageParser() {}

  static List<Message> parse(Iterable<JsonNode> list) {
    MessageParser parser = new MessageParser();
    int number = 0;
    for (JsonNode json : list) {
      number++;
      if (!isMessage(json)) {
        refuseCallIn(json);
        String cause = "message " + number + " has no `role`";
        throw UnreadFormats.known(json).orElseGet(() -> new BadRecord(cause));
      }
      parser.add(json);
    }
    return parser.messages;
  }

  static boolean isMessage(JsonNode json) {
    return roleOf(json).isPresent() || isItem(json.path("type").asText());
  }

  static boolean isUser(JsonNode json) {
    return roleOf(json).equals(Optional.of(Role.USER))
        && json.path("content").valueStream().noneMatch(part -> part.has("tool_use_id"));
  }

  /** The text of a string, or of a list of parts. */
  static String content(JsonNode content) {
    if (!isParts(content)) {
      return Fields.asText(content);
    }
    StringJoiner text = new StringJoiner("\n");
    for (JsonNode part : content) {
      String type = part.path("type").asText();
      if (part.has("text") || type.equals("text")) {
        text.add(text(part, "text", "content"));
      } else if (!isItem(type)) {
        text.add(part.isTextual() ? part.textValue() : "[" + type + "]");
      }
    }
    return text.toString();
  }

  private static boolean isParts(JsonNode content) {
    return content.isArray() && (content.isEmpty() || content.path(0).has("type"));
  }

  private static boolean isItem(String type) {
    return CALLS.contains(type) || RESULTS.contains(type) || PASSED_OVER.matcher(type).matches();
  }

  private static Optional<Role> roleOf(JsonNode json) {
    return switch (text(json, "role", "type").strip().toLowerCase(Locale.ROOT)) {
      case "system", "developer" -> Optional.of(Role.SYSTEM);
      case "user", "human" -> Optional.of(Role.USER);
      case "assistant", "ai" -> Optional.of(Role.ASSISTANT);
      case "tool", "function", "tool_execution_result" -> Optional.of(Role.TOOL);
      case "custom" -> Optional.of(Role.OTHER);
      default -> json.path("role").isTextual() ? Optional.of(Role.OTHER) : Optional.empty();
    };
  }

  private void add(JsonNode json) {
    String type = json.path("type").asText();
    if (CALLS.contains(type)) {
      addCallItem(call(json));
    } else if (RESULTS.contains(type)) {
      messages.add(result(json));
    } else {
      roleOf(json).ifPresent(role -> add(role, json));
    }
  }

  /** The Responses format lists the text and each call of one reply as items of their own. */
  private void addCallItem(RequestedCall call) {
    int last = messages.size() - 1;
    if (last >= 0 && messages.get(last) instanceof Reply reply) {
      reply.calls().add(call);
    } else {
      messages.add(new Reply("", new ArrayList<>(List.of(call)), null));
    }
  }

  private void add(Role role, JsonNode json) {
    UnreadFormats.refuseMessage(json);
    JsonNode content = first(json, "content", "text", "contents", "parts");
    List<RequestedCall> calls = listedCalls(json);
    int before = messages.size();
    for (JsonNode part : content.isArray() ? content : List.<JsonNode>of()) {
      String type = part.path("type").asText();
      if (RESULTS.contains(type)) {
        messages.add(result(part));
      } else if (CALLS.contains(type)) {
        RequestedCall call = call(part);
        if (calls.stream()
            .noneMatch(listed -> !call.id().isEmpty() && listed.id().equals(call.id()))) {
          calls.add(call);
        }
      } else if (role != Role.TOOL && !isItem(type)) {
        refuseCallIn(part);
      }
    }
    boolean heldResults = messages.size() > before;
    boolean mayBeResult = json.hasNonNull("tool_call_id") || awaitsResults();
    if ((role != Role.ASSISTANT && !calls.isEmpty()) || (role == Role.OTHER && mayBeResult)) {
      throw new BadRecord(
          "a call or a result stands in a message of an unknown role; use assistant or tool");
    }
    if (role == Role.ASSISTANT && calls.isEmpty()) {
      refuseCallIn(json);
    }
    switch (role) {
      case SYSTEM -> messages.add(new Instructions(content(content)));
      case ASSISTANT ->
          messages.add(new Reply(content(content), calls, Fields.tokens(json.path("usage"))));
      case USER, TOOL -> {
        // Text beside a result is the application's note, and starts no request.
        if (!heldResults) {
          messages.add(role == Role.USER ? new User(content(content)) : result(json));
        }
      }
      case OTHER -> {}
    }
  }

  private boolean awaitsResults() {
    return !messages.isEmpty()
        && messages.get(messages.size() - 1) instanceof Reply reply
        && !reply.calls().isEmpty();
  }

  private static List<RequestedCall> listedCalls(JsonNode message) {
    JsonNode listed = first(message, "tool_calls", "toolExecutionRequests", "function_call");
    List<RequestedCall> calls = new ArrayList<>();
    for (JsonNode call : listed.isObject() ? List.of(listed) : Fields.unquoted(listed)) {
      calls.add(call(call));
    }
    return calls;
  }

  private static RequestedCall call(JsonNode call) {
    JsonNode nested = first(call, "function", "custom");
    JsonNode function = nested.isMissingNode() ? call : nested;
    if (!function.isObject()) {
      throw new BadRecord("a tool call is not an object with a name and arguments");
    }
    return new RequestedCall(
        text(call, "call_id", "id"),
        text(function, "name"),
        text(function, "arguments", "input", "args"));
  }

  private static Result result(JsonNode json) {
    JsonNode flag = first(json, "is_error", "isError", "error");
    Boolean failed = null;
    if (!flag.isMissingNode()) {
      failed = flag.asBoolean() || flag.asText().equalsIgnoreCase("true");
    } else if (json.path("status").asText().equals("error")) {
      failed = true;
    }
    return new Result(
        text(json, "tool_call_id", "tool_use_id", "call_id", "id"),
        text(json, "name", "toolName", "tool_name"),
        content(
            first(json, "content", "text", "contents", "output", "response", "result", "parts")),
        failed);
  }

  private static void refuseCallIn(JsonNode json) {
    Stream.concat(
            Stream.of(json.path("type").asText()),
            json.propertyStream()
                .filter(field -> !field.getValue().isEmpty())
                .map(Map.Entry::getKey))
        .filter(name -> NAMES_A_CALL.matcher(name).find())
        .findFirst()
        .ifPresent(
            name -> {
              throw UnreadFormats.callsSpelled(name);
            });
  }
}
