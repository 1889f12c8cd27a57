package dev.repairscope.cli.log;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.repairscope.Tokens;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads values that logs name and spell in several ways. */
final class Fields {
  private Fields() {}

  /** The value of the first key that has one. */
  static JsonNode first(JsonNode object, String... keys) {
    for (String key : keys) {
      if (object.hasNonNull(key)) {
        return object.get(key);
      }
    }
    return MissingNode.getInstance();
  }

  /** As {@link #first}, with a list or an object as JSON, and empty if there is none. */
  static String text(JsonNode object, String... keys) {
    return asText(first(object, keys));
  }

  static String asText(JsonNode value) {
    return value.isContainerNode() ? value.toString() : value.asText("");
  }

  /** A list or an object that may be kept as a string of JSON. */
  static JsonNode unquoted(JsonNode value) {
    if (!value.isTextual()) {
      return value;
    }
    try {
      return parse(value.textValue());
    } catch (IOException e) {
      throw new BadRecord("a list or an object is given as text that is not valid JSON");
    }
  }

  /** The first value of the text. */
  static JsonNode parse(String text) throws IOException {
    try (JsonParser parser = new ValueCounter(Records.JSON.createParser(text))) {
      JsonNode value = Records.JSON.readTree(parser);
      return value == null ? MissingNode.getInstance() : value;
    }
  }

  /** Null if the usage has no input. */
  static @Nullable Tokens tokens(JsonNode usage) {
    // Anthropic counts cached input beside the input, and OpenAI as a part of it.
    long beside = usage.path("cache_read_input_tokens").asLong();
    long input =
        usage.has("prompt_tokens")
            ? usage.path("prompt_tokens").asLong()
            : usage.path("input_tokens").asLong()
                + beside
                + usage.path("cache_creation_input_tokens").asLong();
    long cached =
        first(usage, "prompt_tokens_details", "input_tokens_details")
            .path("cached_tokens")
            .asLong(beside);
    long output = first(usage, "completion_tokens", "output_tokens").asLong();
    return tokens(input, output, cached);
  }

  static @Nullable Tokens tokens(long input, long output, long cached) {
    return input > 0
        ? new Tokens(input, Math.max(0, output), Math.max(0, Math.min(cached, input)))
        : null;
  }
}
