package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.FailureKind;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import dev.repairscope.internal.failure.Failure.Progress;
import dev.repairscope.internal.failure.Thrown;
import dev.repairscope.internal.policy.Prices;
import dev.repairscope.internal.policy.Tariff;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.Gap;
import dev.repairscope.internal.tree.ReplayFacts.Shown;
import dev.repairscope.internal.tree.TraceEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Reads one line of a trace. What a later release adds within the version is tolerated: a node of
 * an unknown type reads as a nested agent named after the type, and an unknown edge is left out.
 */
public final class TraceDecoder {
  private static final int MOST_CAUSES = 32;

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
    Map<Integer, JsonNode> failures = new HashMap<>();
    record.path("failures").forEach(failure -> failures.put(failure.path("node").asInt(), failure));
    List<RecordedEvent> events = new ArrayList<>();
    for (JsonNode event : record.path("events")) {
      if (event instanceof ObjectNode fields
          && event.path("event").asText().equals(RecordedEvent.FAILED)) {
        fields.setAll(
            failures.get(event.path("node").asInt()) instanceof ObjectNode facts
                ? facts
                : factsFromEvent(event));
      }
      events.add(
          new RecordedEvent(event.path("event").asText(), event.path("node").asInt(), event));
    }
    return new RecordedRun(
        record.path("id").asText(),
        place,
        record.path("conversation").asText(),
        record.path("content").asBoolean() ? LogFormat.TRACE : LogFormat.TRACE_WITHOUT_CONTENT,
        record.path("outcome").asText(),
        new CallingTree(nodes, edges(record.path("edges"), nodes)),
        events,
        record.path("tools").valueStream().map(TraceDecoder::tool).toList(),
        "",
        false,
        tariff(record.path("prices")));
  }

  /** What the event of a failure says that the tool threw. */
  static Optional<Thrown> thrown(JsonNode event) {
    JsonNode thrown = event.path("thrown");
    List<Thrown.Cause> causes =
        thrown
            .path("causes")
            .valueStream()
            .limit(MOST_CAUSES)
            .map(
                cause ->
                    new Thrown.Cause(
                        cause.path("classes").valueStream().map(JsonNode::asText).toList(),
                        cause.path("message").textValue(),
                        cause.path("status").isInt() ? cause.get("status").intValue() : null))
            .toList();
    return causes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Thrown(
                causes,
                constant(FailureKind.class, thrown.path("kind")).orElse(FailureKind.STATE),
                constant(Progress.class, thrown.path("progress")).orElse(Progress.UNCERTAIN),
                thrown.has("retryAfter")
                    ? Duration.ofMillis(thrown.get("retryAfter").asLong())
                    : null,
                thrown.path("outage").asBoolean(),
                thrown.path("openBreaker").asBoolean(),
                thrown.path("beyondRules").asBoolean()));
  }

  /** A trace without {@code failures} has only an exception's classes, its text and its kind. */
  private static ObjectNode factsFromEvent(JsonNode event) {
    boolean isTransient =
        constant(FailureKind.class, event.path("kind")).equals(Optional.of(FailureKind.TRANSIENT));
    ObjectNode facts =
        Records.JSON
            .createObjectNode()
            .put("shown", TraceEncoder.word(event.has("error") ? Shown.THROWN : Shown.FLAGGED));
    if (event.has("error")) {
      facts
          .putObject("thrown")
          .put("kind", event.path("kind").asText())
          .put(
              "progress",
              TraceEncoder.word(isTransient ? Progress.UNCERTAIN : Progress.UNRECOGNIZED))
          .put("outage", isTransient)
          .putArray("causes")
          .addObject()
          .put("message", event.path("reason").asText())
          .set("classes", event.get("error"));
    }
    return facts;
  }

  /** With its description and its parameters beside its name, as in a chat log. */
  private static JsonNode tool(JsonNode tool) {
    if (tool instanceof ObjectNode fields
        && fields.remove("definition") instanceof ObjectNode definition) {
      fields.setAll(definition.retain("description", "parameters"));
    }
    return tool;
  }

  private static Optional<Tariff> tariff(JsonNode json) {
    return json.isMissingNode()
        ? Optional.empty()
        : Optional.of(new Tariff(prices(json.path("agent")), prices(json.path("repair"))));
  }

  private static Prices prices(JsonNode json) {
    return new Prices(price(json, "input"), price(json, "cached"), price(json, "output"));
  }

  private static double price(JsonNode prices, String key) {
    double price = prices.path(key).isNumber() ? prices.get(key).doubleValue() : -1;
    if (price < 0 || price > Prices.HIGHEST) {
      throw new BadRecord(
          "the run's price of " + key + " is not a number from 0 to " + Prices.HIGHEST);
    }
    return price;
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

  /** The constant that a trace writes as this word. */
  public static <E extends Enum<E>> Optional<E> constant(Class<E> type, JsonNode word) {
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
