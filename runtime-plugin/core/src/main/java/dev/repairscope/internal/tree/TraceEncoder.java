package dev.repairscope.internal.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.failure.RecordedError;
import dev.repairscope.internal.failure.Thrown;
import dev.repairscope.internal.text.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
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

  private static final JsonFactory JSON =
      new JsonFactoryBuilder().characterEscapes(new ControlEscapes()).build();
  private static final Pattern WORD_START = Pattern.compile("(?<=[a-z0-9])(?=[A-Z])|_");
  private static final Map<String, String> WORDS = new ConcurrentHashMap<>();
  private static final int LONGEST_TEXT = 20_000;
  private static final int LEAST_TEXT = 60;
  private static final int LONGEST_DEFINITION = 200_000;

  /** A reader bounds the values of a line too. Only data flow, which comes last, can pass this. */
  private static final int MOST_EDGES = 3 * TreeRecorder.MAX_NODES;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final JsonGenerator json;
  private final Redaction redaction;

  /** Zero for a line without content. */
  private final int textLimit;

  private TraceEncoder(Redaction redaction, int textLimit) throws IOException {
    this.json = JSON.createGenerator(bytes);
    this.redaction = redaction;
    this.textLimit = textLimit;
  }

  /** The line, with its end. The texts of a huge run are cut until a reader will take it. */
  static byte[] line(RecordedReport run, boolean content) {
    CallingTree tree = run.tree();
    if (content) {
      // Arguments come last, so that a result full of secrets cannot crowd theirs out.
      Redaction redaction = run.snapshot().redaction();
      tree.nodes().forEach(node -> redaction.learnFromResult(node.output()));
      tree.nodes().forEach(node -> redaction.learnFromArguments(node.input()));
      for (int limit = LONGEST_TEXT; limit >= LEAST_TEXT; limit /= 4) {
        byte[] line = encode(run, tree, limit);
        if (line.length <= LONGEST_RECORD) {
          return line;
        }
      }
    }
    return encode(run, tree, 0);
  }

  /** A line that costs little, as no text is read: it has neither content nor data flow. */
  static byte[] outline(RecordedReport run) {
    return encode(run, run.snapshot().outline(), 0);
  }

  static byte[] line(Gap gap, long millis) {
    ObjectNode line =
        JsonNodeFactory.instance.objectNode().put("format", FORMAT).put("version", VERSION);
    line.put("time", millis)
        .putObject("gap")
        .put("healthy", gap.healthy())
        .put("troubled", gap.troubled())
        .put("textless", gap.textless());
    return (line + "\n").getBytes(StandardCharsets.UTF_8);
  }

  /**
   * {@code MODEL_TURN} as {@code model-turn}, {@code RegionSelected} as {@code region-selected}.
   * The name must be that of a constant or a class.
   */
  public static String word(Object name) {
    return WORDS.computeIfAbsent(
        name.toString(), text -> WORD_START.matcher(text).replaceAll("-").toLowerCase(Locale.ROOT));
  }

  private static byte[] encode(RecordedReport run, CallingTree tree, int textLimit) {
    try {
      return new TraceEncoder(run.snapshot().redaction(), textLimit).run(run, tree);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] run(RecordedReport report, CallingTree tree) throws IOException {
    json.writeStartObject();
    json.writeStringField("format", FORMAT);
    put("version", VERSION);
    json.writeStringField("id", report.id());
    put("outcome", report.outcome());
    put("content", textLimit > 0);
    put("toolCalls", report.toolCalls());
    put("repairCalls", report.repairCalls());
    put("agentTokens", report.agentTokens());
    put("repairTokens", report.repairTokens());
    put("prices", report.snapshot().facts().tariff().orElse(null));
    put("nodes", tree.nodes());
    put("edges", tree.edges().subList(0, Math.min(tree.edges().size(), MOST_EDGES)));
    put("events", report.events());
    if (textLimit > 0) {
      facts(report.snapshot());
    }
    json.writeEndObject();
    json.writeRaw('\n');
    json.close();
    return bytes.toByteArray();
  }

  private void facts(Snapshot run) throws IOException {
    put("conversation", run.facts().conversation().map(UUID::toString).orElse(null));
    json.writeArrayFieldStart("tools");
    for (String name : redaction.offered()) {
      json.writeStartObject();
      json.writeStringField("name", name);
      Tool tool = run.facts().tool(name).orElse(null);
      if (tool != null) {
        put("kind", tool.kind());
        put("annotated", tool.claims().annotated());
        put("hinted", tool.claims().hinted());
        if (bytes.size() < LONGEST_RECORD / 2 && tool.definition().length() < LONGEST_DEFINITION) {
          definition(tool.definition());
        }
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("failures");
    for (RecordedStep step : run.steps()) {
      ReplayFacts.Symptom symptom = step.symptom();
      if (symptom != null) {
        Node node = step.node();
        Throwable error = symptom.error();
        Clock ended =
            Clock.fixed(
                Instant.ofEpochMilli(node.startMillis() + node.durationMillis()), ZoneOffset.UTC);
        json.writeStartObject();
        put("node", node.id());
        put("shown", symptom.shown());
        put("thrown", error == null ? null : Thrown.of(symptom.tool(), error, ended));
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }

  /**
   * Masks each text by itself, since the schema of a parameter named like a secret is no secret.
   */
  private void definition(String definition) throws IOException {
    json.writeFieldName("definition");
    try (JsonParser parser = JSON.createParser(definition)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          value(parser.getText());
        } else {
          json.copyCurrentEventExact(parser);
        }
      }
    }
  }

  private void node(Node node) throws IOException {
    put("id", node.id());
    put("type", node.type());
    if (!node.name().isEmpty()) {
      json.writeStringField(
          "name", node.type() == NodeType.TOOL_CALL ? toolName(node.name()) : node.name());
    }
    put("status", node.status());
    put("start", node.startMillis());
    put("millis", node.durationMillis());
    put("tokens", node.tokens().total() == 0 ? null : node.tokens());
    put("input", node.input());
    put("output", node.output());
  }

  private void put(String key, @Nullable Object value) throws IOException {
    if (value != null && !isLeftOut(value)) {
      json.writeFieldName(key);
      value(value);
    }
  }

  /** Texts are also left out of a line that is too long already, and will be made again. */
  private boolean isLeftOut(Object value) {
    return value instanceof String text
        && (textLimit == 0 || text.isEmpty() || bytes.size() > LONGEST_RECORD);
  }

  private void value(Object value) throws IOException {
    if (value instanceof Enum<?> constant) {
      json.writeString(word(constant.name()));
    } else if (value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else if (value instanceof Duration duration) {
      json.writeNumber(duration.toMillis());
    } else if (value instanceof Throwable error) {
      String[] classes = RecordedError.classNames(error).toArray(String[]::new);
      json.writeArray(classes, 0, classes.length);
    } else if (value instanceof Edge edge) {
      value(List.of(edge.from(), edge.to(), edge.type()));
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        if (!isLeftOut(item)) {
          value(item);
        }
      }
      json.writeEndArray();
    } else if (value instanceof Record) {
      json.writeStartObject();
      members(value);
      json.writeEndObject();
    } else {
      json.writeString(
          textLimit == 0 ? "" : Texts.cut(redaction.mask(value.toString()), textLimit));
    }
  }

  private void members(Object record) throws IOException {
    if (record instanceof Node node) {
      node(node);
    } else if (record instanceof Tokens tokens) {
      put("input", tokens.input());
      put("output", tokens.output());
      put("cached", tokens.cached() == 0 ? null : tokens.cached());
    } else if (record instanceof ToolCall call) {
      json.writeStringField("tool", toolName(call.tool()));
      put("arguments", call.arguments());
    } else {
      if (record instanceof RepairEvent event) {
        json.writeStringField("event", word(event.getClass().getSimpleName()));
        put("node", event.subject().node());
        put("call", event.subject().call());
      }
      for (Map.Entry<String, @Nullable Object> component : Components.of(record).entrySet()) {
        if (!(component.getValue() instanceof RepairEvent.Subject)) {
          put(component.getKey(), component.getValue());
        }
      }
    }
  }

  private String toolName(String name) {
    return textLimit == 0 ? redaction.offeredName(name) : redaction.plainName(name);
  }

  /** Keeps a trace safe to print as it is. */
  private static final class ControlEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;
    private static final int DELETE = 0x7F;

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[DELETE] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int unit) {
      return Texts.isControl(unit) ? new SerializedString(Texts.escape((char) unit)) : null;
    }
  }
}
