package dev.repairscope.internal.call;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Finds frozen arguments. Case and separators are ignored, so that a policy which says {@code
 * vehicle_id} still protects {@code vehicleId}, and a dotted path goes through every item of a
 * list.
 */
public final class Frozen {
  private static final Pattern SEPARATORS = Pattern.compile("[_\\-\\s]");

  private Frozen() {}

  /** The values at this path, in a form that is equal when they mean the same. */
  public static List<String> valuesAt(String path, JsonNode arguments) {
    List<String> values = new ArrayList<>();
    collect(plain(path), arguments, values);
    return values;
  }

  /** Whether the path is this parameter or lies inside it. */
  static boolean concerns(String path, String parameter) {
    return (plain(path) + ".").startsWith(plain(parameter) + ".");
  }

  private static void collect(String path, JsonNode node, List<String> values) {
    if (node.isArray()) {
      for (int index = 0; index < node.size(); index++) {
        collect(path, node.get(index), values);
        descend(path, String.valueOf(index), node.get(index), values);
      }
    }
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      descend(path, plain(member.getKey()), member.getValue(), values);
    }
  }

  private static void descend(String path, String key, JsonNode value, List<String> values) {
    if (path.equals(key) && !value.isNull()) {
      values.add(ArgumentJson.canonical(value));
    } else if (path.startsWith(key + ".")) {
      collect(path.substring(key.length() + 1), value, values);
    }
  }

  private static String plain(String name) {
    return SEPARATORS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }
}
