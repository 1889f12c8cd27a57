package dev.repairscope.benchmarks.regions;

import static dev.repairscope.benchmarks.regions.JsonLines.field;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.region.FailureGraph;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A failure graph with the answers, which stay outside the graph that selectors are given.
 *
 * @param names the id of each node
 * @param rootCause -1 if the file does not say
 * @param corrupted empty if the file does not say
 */
record LabelledGraph(
    String id, FailureGraph graph, List<String> names, int rootCause, Set<Integer> corrupted) {

  static LabelledGraph parse(JsonNode json) {
    List<JsonNode> nodes = new ArrayList<>();
    field(json, "nodes", n -> n.isArray() && !n.isEmpty(), "a list of nodes").forEach(nodes::add);
    nodes.sort(Comparator.comparingDouble(node -> optional(node, "step", 0)));
    List<String> names = new ArrayList<>();
    Map<String, Integer> numbers = new HashMap<>();
    FailureGraph.Builder graph = new FailureGraph.Builder(nodes.size());
    for (JsonNode node : nodes) {
      String name = name(node, "id");
      if (numbers.put(name, names.size()) != null) {
        throw new BadInputException("two nodes have the id \"" + name + "\". Rename one.");
      }
      graph.node(names.size(), amount(node, "error"), optional(node, "cost", 1));
      names.add(name);
    }
    addEdges(json, numbers, graph);
    Set<Integer> corrupted = new HashSet<>();
    json.path("corrupted").forEach(name -> corrupted.add(number(name.asText(), numbers)));
    return new LabelledGraph(
        name(json, "id"),
        graph.build(number(name(json, "target"), numbers), 1),
        names,
        json.hasNonNull("root_cause") ? number(name(json, "root_cause"), numbers) : -1,
        corrupted);
  }

  private static void addEdges(
      JsonNode json, Map<String, Integer> numbers, FailureGraph.Builder graph) {
    Map<String, Integer> types = new HashMap<>();
    for (JsonNode edge : field(json, "edges", JsonNode::isArray, "a list of edges")) {
      String label = Normalizer.normalize(edge.path("type").asText(""), Normalizer.Form.NFKC);
      int type =
          types.computeIfAbsent(label.strip().toLowerCase(Locale.ROOT), unused -> types.size());
      if (type == FailureGraph.MAX_EDGE_TYPES) {
        throw new BadInputException("a graph may have at most " + type + " types of edge.");
      }
      graph.edge(
          number(name(edge, "from"), numbers), number(name(edge, "to"), numbers), type, true);
    }
  }

  private static int number(String name, Map<String, Integer> numbers) {
    Integer number = numbers.get(name);
    if (number == null) {
      throw new BadInputException("\"" + name + "\" is not the id of a node. Add it to \"nodes\".");
    }
    return number;
  }

  private static String name(JsonNode object, String key) {
    return field(object, key, n -> n.isTextual() || n.isIntegralNumber(), "a name").asText();
  }

  private static double optional(JsonNode node, String key, double otherwise) {
    return node.hasNonNull(key) ? amount(node, key) : otherwise;
  }

  private static double amount(JsonNode node, String key) {
    return field(
            node,
            key,
            n -> n.isNumber() && n.asDouble() >= 0 && n.asDouble() <= 1e15,
            "a number from 0 to 1e15")
        .asDouble();
  }
}
