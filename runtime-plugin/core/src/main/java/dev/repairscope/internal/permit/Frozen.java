package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.ArgumentSchema;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps frozen arguments as they are. Case and separators are ignored, so that a policy which says
 * {@code vehicle_id} still protects {@code vehicleId}, and a dotted path goes through every item of
 * a list.
 */
public final class Frozen {
  private static final Pattern SEPARATORS = Pattern.compile("[_\\-\\s]");

  private Frozen() {}

  /** Refuses a call of the failed tool that changes a frozen argument. */
  static void requireKept(Call original, Call call) {
    if (!call.key().equals(original.key())) {
      requireFound(call.tool());
    }
    for (String frozen : original.tool().policy().frozen()) {
      if (!valuesAt(frozen, original.arguments()).equals(valuesAt(frozen, call.arguments()))) {
        throw changed(frozen);
      }
    }
  }

  /** In a call of another tool, a frozen argument may only have a value that the agent gave it. */
  static void requireKeptInOtherCall(Call original, Call call, Evidence evidence) {
    requireFound(call.tool());
    List<String> paths = new ArrayList<>(original.tool().policy().frozen());
    paths.addAll(call.tool().policy().frozen());
    for (String frozen : paths) {
      List<String> values = valuesAt(frozen, call.arguments());
      List<String> originals = valuesAt(frozen, original.arguments());
      boolean kept =
          values.isEmpty()
              || (originals.isEmpty()
                  ? evidence.anyAgentCall(given -> valuesAt(frozen, given).equals(values))
                  : originals.equals(values));
      if (!kept) {
        throw changed(frozen);
      }
    }
  }

  /** The names that the policy means to freeze in this tool, but that the tool does not have. */
  public static List<String> lost(
      PolicyRules rules, String tool, ArgumentSchema schema, ToolPolicy policy) {
    Set<String> parameters = schema.parameterNames();
    if (policy.frozen().isEmpty() || parameters.isEmpty()) {
      return List.of();
    }
    // A glob or the defaults may well freeze a name that only some tools have.
    Section own = rules.tools().get(tool);
    boolean meantForIt = own != null && own.find(PolicyKeys.FROZEN).isPresent();
    if (!meantForIt && !parameters.contains("arg0")) {
      return List.of();
    }
    return policy.frozen().stream()
        .filter(frozen -> parameters.stream().noneMatch(parameter -> concerns(frozen, parameter)))
        .toList();
  }

  /** A misspelt safety setting must not pass: any argument could be the one that was meant. */
  private static void requireFound(Tool tool) {
    if (!tool.lostFrozen().isEmpty()) {
      throw Refusal.forbidden(
          "the policy freezes " + tool.lostFrozen() + ", which the tool does not have");
    }
  }

  private static Refusal changed(String frozen) {
    return Refusal.forbidden(frozen + " is frozen");
  }

  /** The values at this path, in a form that is equal when they mean the same. */
  private static List<String> valuesAt(String path, JsonNode arguments) {
    List<String> values = new ArrayList<>();
    collect(plain(path), arguments, values);
    return values;
  }

  /** Whether the path is this parameter or lies inside it. */
  private static boolean concerns(String path, String parameter) {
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
