package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.LinkedHashMap;
import java.util.Map;

/** The values in a call's arguments, by dotted path. */
public final class Leaves {
  private Leaves() {}

  /** In order. Text that is no JSON object is one value with an empty path. */
  public static Map<String, JsonNode> of(String arguments) {
    Map<String, JsonNode> leaves = new LinkedHashMap<>();
    ArgumentJson.parse(arguments)
        .ifPresentOrElse(
            tree -> tree.properties().forEach(f -> collect(f.getKey(), f.getValue(), leaves)),
            () -> leaves.put("", TextNode.valueOf(arguments)));
    return leaves;
  }

  private static void collect(String path, JsonNode value, Map<String, JsonNode> leaves) {
    if (value.isEmpty()) {
      leaves.put(path, value);
    } else if (value.isArray()) {
      for (int i = 0; i < value.size(); i++) {
        collect(path + "." + i, value.get(i), leaves);
      }
    } else {
      value.properties().forEach(f -> collect(path + "." + f.getKey(), f.getValue(), leaves));
    }
  }
}
