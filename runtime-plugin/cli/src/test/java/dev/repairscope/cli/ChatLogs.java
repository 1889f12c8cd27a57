package dev.repairscope.cli;

import static dev.repairscope.testing.ScriptedModel.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes conversations in OpenAI's chat format. Each reply costs 1,000 input tokens. */
final class ChatLogs {
  private ChatLogs() {}

  /**
   * A step is {@code tool ARGUMENTS -> result}, with {@code !>} for an error, or a user's words.
   */
  static String chat(String... steps) {
    ObjectNode chat = JsonNodeFactory.instance.objectNode();
    ArrayNode messages = chat.putArray("messages");
    messages.addObject().put("role", "user").put("content", "Go");
    for (String step : steps) {
      String[] sides = json(step).split(" [-!]> ", 2);
      if (sides.length == 1) {
        messages.addObject().put("role", "user").put("content", step);
        continue;
      }
      String[] asked = sides[0].split(" ", 2);
      ObjectNode reply = messages.addObject().put("role", "assistant");
      reply.putObject("usage").put("prompt_tokens", 1_000);
      reply
          .putArray("tool_calls")
          .addObject()
          .putObject("function")
          .put("name", asked[0])
          .put("arguments", asked[1]);
      messages
          .addObject()
          .put("role", "tool")
          .put("content", sides[1])
          .put("is_error", step.contains(" !> "));
    }
    return chat + "\n";
  }

  static String write(Path folder, String name, String... parts) throws IOException {
    return Files.writeString(folder.resolve(name), String.join("", parts)).toString();
  }
}
