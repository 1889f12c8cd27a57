package dev.repairscope.cli.log;

import static dev.repairscope.cli.log.Fields.first;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.cli.log.Message.Instructions;
import dev.repairscope.cli.log.Message.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A list of messages as one record holds it: a request to a model, or a whole conversation.
 *
 * @param id empty if the record has none
 * @param place its file and line
 * @param messages all but the instructions
 * @param previousResponse the id of the response that the provider continues from, or empty
 * @param length the characters of all that a model is sent
 */
record LoggedRequest(
    String id,
    String place,
    String instructions,
    List<Message> messages,
    List<JsonNode> tools,
    String previousResponse,
    long length) {

  /** The object that holds the messages, which logs of requests and batch files wrap. */
  static Optional<JsonNode> body(JsonNode record) {
    if (holdsMessages(record)) {
      return Optional.of(record);
    }
    JsonNode wrapped = Fields.unquoted(first(record, "body", "request"));
    return Stream.of(wrapped, wrapped.path("body"))
        .filter(LoggedRequest::holdsMessages)
        .findFirst();
  }

  static LoggedRequest of(JsonNode body, String id, String place, List<JsonNode> tools) {
    List<Message> messages = new ArrayList<>();
    JsonNode instructions = first(body, "system", "instructions");
    if (!instructions.isMissingNode()) {
      messages.add(new Instructions(MessageParser.content(instructions)));
    }
    if (!body.has("messages") && body.path("input").isTextual()) {
      messages.add(new Message.User(body.path("input").textValue()));
    } else {
      JsonNode list = Fields.unquoted(first(body, "messages", "input"));
      if (!list.isArray()) {
        throw new BadRecord("`messages` is not a list");
      }
      messages.addAll(MessageParser.parse(list));
    }
    return of(id, place, messages, tools, Fields.text(body, "previous_response_id"));
  }

  static LoggedRequest of(
      String id, String place, List<Message> all, List<JsonNode> tools, String previousResponse) {
    StringJoiner instructions = new StringJoiner("\n");
    List<Message> messages = new ArrayList<>();
    long length = ToolSets.length(tools);
    for (Message message : all) {
      if (message instanceof Instructions) {
        instructions.add(message.text());
      } else if (message instanceof Reply reply) {
        messages.add(new Reply(reply.text(), reply.calls(), reply.usage(), length));
      } else {
        messages.add(message);
      }
      length += message.length();
    }
    if (messages.isEmpty()) {
      throw new BadRecord("the conversation has no message of a user or an assistant");
    }
    return new LoggedRequest(
        id, place, instructions.toString(), messages, tools, previousResponse, length);
  }

  /** With the error flag on each result of which the log says elsewhere that it is an error. */
  LoggedRequest flagging(Predicate<Message.Result> failed) {
    List<Message> flagged =
        messages.stream()
            .map(
                message ->
                    message instanceof Message.Result result && failed.test(result)
                        ? new Message.Result(result.callId(), result.tool(), result.text(), true)
                        : message)
            .toList();
    return new LoggedRequest(id, place, instructions, flagged, tools, previousResponse, length);
  }

  /** A request never holds the usage of its earlier replies. */
  boolean isWholeConversation() {
    return messages.stream().anyMatch(m -> m instanceof Reply reply && reply.usage() != null);
  }

  private static boolean holdsMessages(JsonNode body) {
    JsonNode input = body.path("input");
    boolean forModel = body.has("model") && !body.path("model").asText().contains("embed");
    return body.has("messages") || input.path(0).isObject() || (input.isTextual() && forModel);
  }
}
