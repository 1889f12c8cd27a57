package dev.repairscope.internal.effect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.text.Spelling;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides when two calls are the same effect. */
public final class Identity {
  private Identity() {}

  /**
   * Equal for calls that are the same effect: by the tool's key, or else by its required arguments.
   */
  public static String of(Call call) {
    String values =
        call.tool().policy().write().hasKey()
            ? keyValues(call).stream().map(ArgumentJson::canonical).collect(Collectors.joining(","))
            : required(call);
    return call.tool().name() + " " + values;
  }

  /** Why the tool's key cannot name this call's effect, if it cannot. Such a call must not run. */
  public static Optional<String> whyKeyFails(Call call) {
    List<String> key = call.tool().policy().write().key();
    if (key.isEmpty()) {
      return Optional.empty();
    }
    Set<String> parameters = call.tool().schema().parameterNames();
    for (String path : key) {
      String first = Spelling.fold(path.split("\\.", -1)[0]);
      if (!parameters.isEmpty()
          && parameters.stream().map(Spelling::fold).noneMatch(first::equals)) {
        return Optional.of(
            "the policy's key names "
                + path
                + ", but the parameters of "
                + call.tool().name()
                + " are "
                + parameters);
      }
    }
    return keyValues(call).stream().allMatch(JsonNode::isNull)
        ? Optional.of(
            "it needs a value for " + String.join(", ", key) + ", by which a repeat is recognized")
        : Optional.empty();
  }

  /** The required arguments, or all if none is, without regard to case or surrounding space. */
  static String required(Call call) {
    JsonNode schema = Received.schemaOf(call);
    return ArgumentJson.canonical(essence(Received.arguments(call, schema), schema));
  }

  /** Equal for calls that give the tool the same values, optional ones too. */
  static String everything(Call call) {
    return ArgumentJson.canonical(Received.arguments(call, Received.schemaOf(call)));
  }

  public static String hash(String text) {
    try {
      // Characters are hashed as they are, since no encoding keeps an unpaired surrogate.
      ByteBuffer bytes = ByteBuffer.allocate(2 * text.length());
      bytes.asCharBuffer().put(text);
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array()));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
  }

  private static JsonNode essence(JsonNode value, JsonNode schema) {
    if (value.isObject()) {
      Set<String> required = new HashSet<>();
      schema.path("required").forEach(name -> required.add(name.asText()));
      ObjectNode kept = JsonNodeFactory.instance.objectNode();
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        JsonNode declared = schema.path("properties").path(member.getKey());
        if (required.isEmpty() || required.contains(member.getKey())) {
          kept.set(member.getKey(), essence(member.getValue(), declared));
        }
      }
      return kept;
    }
    if (value.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      value.forEach(item -> items.add(essence(item, schema.path("items"))));
      return items;
    }
    return value.isTextual()
        ? TextNode.valueOf(value.asText().strip().toLowerCase(Locale.ROOT))
        : value;
  }

  /** The value of each part of the key. A blank one counts as left out. */
  private static List<JsonNode> keyValues(Call call) {
    JsonNode arguments = Received.arguments(call, Received.schemaOf(call));
    return call.tool().policy().write().key().stream()
        .map(path -> valueAt(arguments, path))
        .map(
            value -> value.isTextual() && value.asText().isBlank() ? NullNode.getInstance() : value)
        .toList();
  }

  /** A name is also found in another case or with other separators, as a frozen one is. */
  private static JsonNode valueAt(JsonNode arguments, String path) {
    JsonNode value = arguments;
    for (String name : path.split("\\.", -1)) {
      value =
          value.has(name)
              ? value.get(name)
              : value.properties().stream()
                  .filter(member -> Spelling.fold(member.getKey()).equals(Spelling.fold(name)))
                  .map(Map.Entry::getValue)
                  .findFirst()
                  .orElse(NullNode.getInstance());
    }
    return value;
  }
}
