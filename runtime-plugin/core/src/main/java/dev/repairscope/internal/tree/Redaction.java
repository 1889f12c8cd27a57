package dev.repairscope.internal.tree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.failure.Masker;

/** Masks text for storage so that JSON stays JSON, which a diff or a replay of it needs. */
public final class Redaction {
  private Redaction() {}

  public static String mask(Masker masker, String text) {
    String masked = masker.mask(text);
    if (masked.equals(text) || ArgumentJson.isObject(masked)) {
      return masked;
    }
    // The second pass is for a pattern that spans several values.
    return ArgumentJson.parse(text)
        .filter(JsonNode::isObject)
        .map(tree -> masker.mask(maskValues(masker, "", tree).toString()))
        .orElse(masked);
  }

  private static JsonNode maskValues(Masker masker, String key, JsonNode value) {
    if (value.isContainerNode() && masker.isSecretName(key)) {
      return TextNode.valueOf("***");
    }
    if (value instanceof ObjectNode object) {
      object.properties().forEach(f -> f.setValue(maskValues(masker, f.getKey(), f.getValue())));
    } else if (value instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, maskValues(masker, key, array.get(i)));
      }
    } else if (hides(masker, "\"" + key + "\":" + value)
        || hides(masker, "\"" + key + "\": " + value)) {
      return TextNode.valueOf("***");
    }
    return value;
  }

  private static boolean hides(Masker masker, String text) {
    return !masker.mask(text).equals(text);
  }
}
