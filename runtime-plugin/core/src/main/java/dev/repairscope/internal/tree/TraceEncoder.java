package dev.repairscope.internal.tree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunReport;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.failure.RecordedError;
import dev.repairscope.internal.text.Texts;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run into one line of a trace. Events are written component by component, so a new kind
 * needs no change here, and any free text in it is content.
 */
public final class TraceEncoder {
  public static final String FORMAT = "repairscope-trace";
  public static final int VERSION = 1;

  /** The most characters in one run or conversation. Its parsed form must fit a 256 MB heap. */
  public static final int LONGEST_RECORD = 24_000_000;

  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|_");
  private static final int LONGEST_TEXT = 20_000;
  private static final int LEAST_TEXT = 60;

  private final Masker masker;
  private final boolean content;
  private final int textLimit;

  private TraceEncoder(Masker masker, boolean content, int textLimit) {
    this.masker = masker;
    this.content = content;
    this.textLimit = textLimit;
  }

  /** The line, without its end. The texts of a huge run are cut until a reader will take it. */
  public static String line(RunReport report, Masker masker, boolean content) {
    for (int limit = LONGEST_TEXT; ; limit /= 4) {
      String line = new TraceEncoder(masker, content, limit).run(report).toString();
      if (line.length() <= LONGEST_RECORD || limit / 4 < LEAST_TEXT) {
        return line;
      }
    }
  }

  /**
   * {@code MODEL_TURN} as {@code model-turn}, {@code RegionSelected} as {@code region-selected}.
   */
  public static String word(Object name) {
    return WORD_START.matcher(name.toString()).replaceAll("-").toLowerCase(Locale.ROOT);
  }

  private ObjectNode run(RunReport report) {
    ObjectNode run = JSON.objectNode().put("format", FORMAT).put("version", VERSION);
    run.put("id", report.id()).put("outcome", word(report.outcome())).put("content", content);
    run.put("toolCalls", report.toolCalls()).put("repairCalls", report.repairCalls());
    put(run, "agentTokens", report.agentTokens());
    put(run, "repairTokens", report.repairTokens());
    CallingTree tree = report.tree();
    ArrayNode nodes = run.putArray("nodes");
    tree.nodes().forEach(node -> nodes.add(node(node)));
    ArrayNode edges = run.putArray("edges");
    for (Edge edge : tree.edges()) {
      edges.addArray().add(edge.from()).add(edge.to()).add(word(edge.type()));
    }
    ArrayNode events = run.putArray("events");
    report.events().forEach(event -> events.add(event(event)));
    return run;
  }

  private ObjectNode node(Node node) {
    ObjectNode json = JSON.objectNode().put("id", node.id()).put("type", word(node.type()));
    if (!node.name().isEmpty()) {
      json.put("name", name(node.name()));
    }
    json.put("status", word(node.status()));
    json.put("start", node.startMillis()).put("millis", node.durationMillis());
    if (node.tokens().total() != 0) {
      put(json, "tokens", node.tokens());
    }
    put(json, "input", node.input());
    put(json, "output", node.output());
    return json;
  }

  private ObjectNode event(RepairEvent event) {
    ObjectNode json = JSON.objectNode().put("event", word(event.getClass().getSimpleName()));
    json.put("node", event.subject().node());
    put(json, "call", event.subject().call());
    return components(event, json);
  }

  private ObjectNode components(Object record, ObjectNode json) {
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      if (component.getType() != RepairEvent.Subject.class) {
        try {
          put(json, component.getName(), component.getAccessor().invoke(record));
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException("Cannot read " + component, e);
        }
      }
    }
    return json;
  }

  private void put(ObjectNode object, String key, @Nullable Object value) {
    JsonNode json = value == null ? JSON.missingNode() : value(value);
    if (!json.isMissingNode()) {
      object.set(key, json);
    }
  }

  /** Missing for what is left out. */
  private JsonNode value(Object value) {
    if (value instanceof Enum<?> constant) {
      return JSON.textNode(word(constant.name()));
    } else if (value instanceof Number || value instanceof Boolean) {
      return JSON.pojoNode(value);
    } else if (value instanceof Duration duration) {
      return JSON.numberNode(duration.toMillis());
    } else if (value instanceof ToolCall call) {
      ObjectNode json = JSON.objectNode().put("tool", name(call.tool()));
      put(json, "arguments", call.arguments());
      return json;
    } else if (value instanceof Throwable error) {
      ArrayNode classes = JSON.arrayNode();
      RecordedError.classNames(error).forEach(classes::add);
      return classes;
    } else if (value instanceof Collection<?> items) {
      ArrayNode array = JSON.arrayNode();
      items.stream().map(this::value).filter(item -> !item.isMissingNode()).forEach(array::add);
      return array;
    } else if (value instanceof Record) {
      return components(value, JSON.objectNode());
    }
    String text = value.toString();
    return content && !text.isEmpty()
        ? JSON.textNode(Texts.cut(Redaction.mask(masker, text), textLimit))
        : JSON.missingNode();
  }

  private String name(String name) {
    return Texts.cut(masker.mask(name), 200);
  }
}
