package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Keeps frozen arguments as they are. */
public final class Frozen {
  private Frozen() {}

  /**
   * No repair can supply a frozen argument, so any write that one made on the way would be in vain.
   */
  static void requirePresent(Call original) {
    for (Fault fault : original.faults()) {
      String path = fault.path().toString().replace('/', '.').replaceFirst("^\\.", "");
      if (original.arguments().at(fault.path()).isMissingNode()
          && original.tool().policy().frozen().contains(path)) {
        throw new Refusal(Refusal.Reach.LADDER, path + " is frozen, and the agent left it out");
      }
    }
  }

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

  /**
   * In a call of another tool, a frozen argument may only have a value that the agent gave it. A
   * resource is bound by its own tool's list alone, since the scope says where that may point.
   */
  static void requireKeptInOtherCall(Call original, Call call, Evidence evidence) {
    requireFound(call.tool());
    Set<String> resources = Resources.namedBy(call);
    List<String> paths = new ArrayList<>(call.tool().policy().frozen());
    original.tool().policy().frozen().stream()
        .filter(
            frozen ->
                DottedPaths.valuesAt(frozen, call.arguments()).stream()
                    .flatMap(value -> Leaf.allIn(value).stream())
                    .anyMatch(leaf -> !resources.contains(leaf.text())))
        .forEach(paths::add);
    for (String frozen : paths) {
      List<String> values = valuesAt(frozen, call.arguments());
      List<String> originals = valuesAt(frozen, original.arguments());
      if (!values.isEmpty()
          && !(originals.isEmpty()
              ? agentGave(frozen, values, evidence)
              : originals.equals(values))) {
        throw changed(frozen);
      }
    }
  }

  /**
   * The arguments that the policy means to freeze or to treat as resources, but that this tool does
   * not have.
   */
  public static List<String> lost(
      PolicyRules rules, String tool, String definition, ToolPolicy policy) {
    List<String> written = new ArrayList<>();
    // A glob or the defaults may well name an argument that only some tools have.
    Section own = rules.tools().get(tool);
    if (own != null) {
      written.addAll(own.list(PolicyKeys.FROZEN));
      written.addAll(own.list(PolicyKeys.RESOURCE));
    }
    if (definition.contains("\"arg0\"")) {
      written.addAll(policy.frozen());
    }
    if (written.isEmpty()) {
      return List.of();
    }
    JsonNode parameters = DottedPaths.parametersOf(definition);
    return written.stream().distinct().filter(path -> !DottedPaths.isIn(path, parameters)).toList();
  }

  private static boolean agentGave(String frozen, List<String> values, Evidence evidence) {
    return evidence.sources().stream()
        .filter(source -> source.kind() == Evidence.Source.Kind.AGENT_CALL)
        .flatMap(source -> ArgumentJson.parse(source.input()).stream())
        .anyMatch(given -> valuesAt(frozen, given).equals(values));
  }

  /** A misspelt safety setting must not pass: any argument could be the one that was meant. */
  private static void requireFound(Tool tool) {
    if (!tool.lostNames().isEmpty()) {
      throw Refusal.forbidden(
          "the policy restricts " + tool.lostNames() + ", which the tool does not have");
    }
  }

  private static Refusal changed(String frozen) {
    return Refusal.forbidden(frozen + " is frozen");
  }

  /** The values at this path, in a form that is equal when they mean the same. */
  private static List<String> valuesAt(String path, JsonNode arguments) {
    return DottedPaths.valuesAt(path, arguments).stream().map(ArgumentJson::canonical).toList();
  }
}
