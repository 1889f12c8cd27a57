package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.Gap;
import dev.repairscope.internal.tree.TraceEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Reads one line of a trace. What a later release adds within the version is tolerated: a node of
 * an unknown type reads as a nested agent named after the type, and an unknown edge is left out.
 */
final class TraceDecoder {
  private TraceDecoder() {}

  static boolean isTrace(JsonNode record) {
    return record.path("format").asText().equals(TraceEncoder.FORMAT);
  }

  static RecordedRun run(JsonNode record, String place) {
    requireKnownVersion(record.path("version"));
    List<Node> nodes = new ArrayList<>();
    for (JsonNode node : record.path("nodes")) {
      int id = node.path("id").asInt();
      if (!node.path("id").isInt()
          || (!nodes.isEmpty() && id - nodes.get(0).id() != nodes.size())) {
        throw new BadRecord("the ids of the run's nodes are not consecutive numbers");
      }
      nodes.add(node(id, node));
    }
    if (nodes.isEmpty()) {
      throw new BadRecord("the run has no nodes");
    }
    List<RecordedEvent> events = new ArrayList<>();
    for (JsonNode event : record.path("events")) {
      events.add(
          new RecordedEvent(event.path("event").asText(), event.path("node").asInt(), event));
    }
    return new RecordedRun(
        record.path("id").asText(),
        place,
        record.path("content").asBoolean() ? LogFormat.TRACE : LogFormat.TRACE_WITHOUT_CONTENT,
        record.path("outcome").asText(),
        new CallingTree(nodes, edges(record.path("edges"), nodes)),
        events,
        List.of(),
        "",
        false);
  }

  static Tokens tokens(JsonNode json) {
    return new Tokens(
        json.path("input").asLong(), json.path("output").asLong(), json.path("cached").asLong());
  }

  private static void requireKnownVersion(JsonNode version) {
    if (!version.isInt() || version.intValue() < 1) {
      throw new BadRecord(
          "the trace's version is %s; expected a whole number from 1"
              .formatted(version.isMissingNode() ? "missing" : Texts.cut(version.toString(), 60)));
    }
    if (version.intValue() > TraceEncoder.VERSION) {
      throw new BadRecord(
          "this trace has version %s, and this release reads up to version %s; upgrade RepairScope"
              .formatted(version, TraceEncoder.VERSION));
    }
  }

  private static Node node(int id, JsonNode json) {
    Optional<NodeType> type = constant(NodeType.class, json.path("type"));
    String name = json.path("name").asText();
    return new Node(
        id,
        type.orElse(NodeType.AGENT),
        type.isPresent() ? name : (json.path("type").asText() + " " + name).strip(),
        json.path("input").asText(),
        json.path("output").asText(),
        constant(Status.class, json.path("status")).orElse(Status.RUNNING),
        tokens(json.path("tokens")),
        json.path("start").asLong(),
        json.path("millis").asLong());
  }

  private static List<Edge> edges(JsonNode json, List<Node> nodes) {
    List<Edge> edges = new ArrayList<>();
    for (JsonNode edge : json) {
      int from = edge.path(0).asInt();
      int to = edge.path(1).asInt();
      if (from < nodes.get(0).id() || from >= to || to > nodes.get(nodes.size() - 1).id()) {
        throw new BadRecord("an edge does not lead from one of the run's nodes to a later one");
      }
      constant(EdgeType.class, edge.path(2)).ifPresent(type -> edges.add(new Edge(from, to, type)));
    }
    return edges;
  }

  static <E extends Enum<E>> Optional<E> constant(Class<E> type, JsonNode word) {
    try {
      return Optional.of(
          Enum.valueOf(type, word.asText().replace('-', '_').toUpperCase(Locale.ROOT)));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** What the record says that its trace lacks; empty if it is a run. */
  static Optional<Gap> gap(JsonNode record) {
    JsonNode gap = record.path("gap");
    if (!isTrace(record) || !gap.isObject()) {
      return Optional.empty();
    }
    requireKnownVersion(record.path("version"));
    return Optional.of(
        new Gap(
            gap.path("healthy").asLong(),
            gap.path("troubled").asLong(),
            gap.path("textless").asLong()));
  }
}
