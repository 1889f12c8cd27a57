package dev.repairscope.cli.log;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/**
 * Builds the calling tree of one logged conversation. A result fails by its error flag. Where the
 * log has none, it fails if it starts with "Error" or is an object with an {@code error}.
 */
final class ChatLog {
  private static final Pattern ERROR_START =
      Pattern.compile("\\s*+(?:(?i:error)\\b|[\\w.]{0,200}(?:Error|Exception):)");
  private static final int NONE = -1;

  /** What is worked out for each step must fit a 256 MB heap beside the parsed record. */
  static final int MOST_STEPS = 100_000;

  private final List<Node> nodes = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();
  private final List<RecordedEvent> events = new ArrayList<>();
  private final Map<Integer, Message.RequestedCall> unanswered = new LinkedHashMap<>();
  private final StringJoiner instructions = new StringJoiner("\n");
  private int request = NONE;
  private int turn = NONE;
  private long characters;
  private boolean estimated;

  private ChatLog() {}

  static RecordedRun run(JsonNode record, String place, List<JsonNode> tools) {
    JsonNode messages = unquoted(request(record).path("messages"));
    if (!messages.isArray()) {
      throw new BadRecord("expected a trace, a message, or a conversation with a list `messages`");
    }
    ChatLog log = new ChatLog();
    int number = 0;
    for (JsonNode json : messages) {
      number++;
      Optional<Message.Role> role = Message.roleOf(json);
      if (role.isEmpty()) {
        throw new BadRecord("message " + number + " has no `role`");
      }
      log.add(new Message(role.get(), json), tools);
    }
    if (record.at("/response/choices/0/message") instanceof ObjectNode reply) {
      reply.set("usage", record.path("response").get("usage"));
      log.add(new Message(Message.Role.ASSISTANT, reply), tools);
    }
    if (log.nodes.isEmpty()) {
      throw new BadRecord("the conversation has no message of a user or an assistant");
    }
    return new RecordedRun(
        record.path("id").asText(""),
        place,
        LogFormat.CHAT_LOG,
        "",
        new CallingTree(log.nodes, log.edges),
        log.events,
        tools,
        log.instructions.toString(),
        log.estimated);
  }

  /** The object that holds the messages, which logs of requests and batch files wrap. */
  static JsonNode request(JsonNode record) {
    return record.has("messages") ? record : record.path(record.has("body") ? "body" : "request");
  }

  /** A list that a database kept as a string of JSON. */
  static JsonNode unquoted(JsonNode value) {
    if (!value.isTextual()) {
      return value;
    }
    try (JsonParser parser = new ValueCounter(Records.JSON.createParser(value.textValue()))) {
      JsonNode list = Records.JSON.readTree(parser);
      return list == null ? MissingNode.getInstance() : list;
    } catch (IOException e) {
      throw new BadRecord("a list is given as text that is not valid JSON");
    }
  }

  private void add(Message message, List<JsonNode> tools) {
    String text = message.text();
    switch (message.role()) {
      case SYSTEM -> instructions.add(text);
      case USER -> {
        int before = Math.max(request, turn);
        request = node(NodeType.REQUEST, "", "", text, Status.SUCCEEDED, Tokens.NONE);
        link(before, request, EdgeType.FOLLOWS);
        turn = NONE;
      }
      case ASSISTANT -> addTurn(message, text, tools);
      case TOOL -> addResult(message, text);
      case OTHER -> {
        if (!message.calls().isEmpty() || message.json().hasNonNull("tool_call_id")) {
          throw new BadRecord(
              "a call or a result stands in a message of an unknown role; use assistant or tool");
        }
      }
    }
    characters += text.length();
  }

  private void addTurn(Message message, String text, List<JsonNode> tools) {
    List<Message.RequestedCall> calls = message.calls();
    long asked = calls.stream().mapToLong(c -> c.tool().length() + c.arguments().length()).sum();
    Tokens tokens = message.usage().orElseGet(() -> estimate(text.length() + asked, tools));
    int before = turn;
    NodeType type = calls.isEmpty() ? NodeType.ANSWER : NodeType.MODEL_TURN;
    turn = node(type, "", "", text, Status.SUCCEEDED, tokens);
    link(request, turn, EdgeType.CALLS);
    link(before, turn, EdgeType.FOLLOWS);
    unanswered.clear();
    for (Message.RequestedCall call : calls) {
      int id =
          node(NodeType.TOOL_CALL, call.tool(), call.arguments(), "", Status.RUNNING, Tokens.NONE);
      link(turn, id, EdgeType.CALLS);
      unanswered.put(id, call);
    }
    characters += asked;
  }

  private Tokens estimate(long written, List<JsonNode> tools) {
    if (!estimated) {
      estimated = true;
      characters += tools.stream().mapToLong(tool -> tool.toString().length()).sum();
    }
    return new Tokens(characters / 4, written / 4);
  }

  /** A result whose call has left a windowed memory is passed over. */
  private void addResult(Message result, String text) {
    unanswered.entrySet().stream()
        .filter(call -> result.answers(call.getValue()))
        .map(Map.Entry::getKey)
        .findFirst()
        .ifPresent(id -> settle(nodes.get(id), text, result.errorFlag()));
  }

  private void settle(Node call, String text, Optional<Boolean> flag) {
    int id = call.id();
    unanswered.remove(id);
    boolean failed = flag.orElseGet(() -> looksLikeError(text));
    Status status = failed ? Status.FAILED : Status.SUCCEEDED;
    nodes.set(
        id, new Node(id, call.type(), call.name(), call.input(), text, status, Tokens.NONE, 0, 0));
    if (failed) {
      JsonNode fields = Records.JSON.createObjectNode().put("flagged", flag.isPresent());
      events.add(new RecordedEvent(RecordedEvent.FAILED, id, fields));
    }
  }

  private static boolean looksLikeError(String text) {
    return ERROR_START.matcher(text).lookingAt()
        || (text.contains("\"error\"")
            && ArgumentJson.parse(text)
                .map(result -> result.path("error"))
                .filter(error -> !error.isEmpty() || error.asBoolean() || isWorded(error))
                .isPresent());
  }

  private static boolean isWorded(JsonNode error) {
    return error.isTextual() && !error.textValue().isBlank();
  }

  private int node(
      NodeType type, String name, String input, String output, Status status, Tokens tokens) {
    if (nodes.size() == MOST_STEPS) {
      throw new BadRecord(
          "this conversation is past the limit of 100,000 messages and calls; split it");
    }
    nodes.add(new Node(nodes.size(), type, name, input, output, status, tokens, 0, 0));
    return nodes.size() - 1;
  }

  private void link(int from, int to, EdgeType type) {
    if (from != NONE) {
      edges.add(new Edge(from, to, type));
    }
  }
}
