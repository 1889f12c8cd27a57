package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.Message.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A model's response to a logged request.
 *
 * @param id empty if it has none
 */
record LoggedResponse(String id, Reply reply) {
  /** Reads the body of a response of OpenAI, Anthropic or Ollama; empty if this is none. */
  static Optional<LoggedResponse> of(JsonNode record) {
    JsonNode body = record.path("body").isObject() ? record.get("body") : record;
    Iterable<JsonNode> items;
    if (body.at("/choices/0/message") instanceof ObjectNode message) {
      items = List.of(message.put("role", "assistant"));
    } else if (body.path("output").path(0).has("type")) {
      items = body.get("output");
    } else if (body.has("stop_reason") && body.has("role")) {
      items = List.of(body);
    } else if (body.has("done") && body.path("message").has("role")) {
      items = List.of(body.get("message"));
    } else {
      return Optional.empty();
    }
    JsonNode usage =
        body.has("prompt_eval_count")
            ? Records.JSON
                .createObjectNode()
                .put("prompt_tokens", body.path("prompt_eval_count").asLong())
                .put("completion_tokens", body.path("eval_count").asLong())
            : body.path("usage");
    return Optional.of(
        of(Fields.text(body, "id"), MessageParser.parse(items), Fields.tokens(usage)));
  }

  static LoggedResponse of(String id, List<Message> messages, @Nullable Tokens usage) {
    StringJoiner text = new StringJoiner("\n");
    List<Message.RequestedCall> calls = new ArrayList<>();
    for (Message message : messages) {
      if (message instanceof Reply reply) {
        text.add(reply.text());
        calls.addAll(reply.calls());
      }
    }
    return new LoggedResponse(id, new Reply(text.toString(), calls, usage));
  }
}
