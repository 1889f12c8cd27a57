package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Place.didYouMean;
import static dev.repairscope.internal.policy.Place.quote;

import dev.repairscope.internal.policy.YamlNode.Entry;
import dev.repairscope.internal.policy.YamlNode.Mapping;
import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.policy.YamlNode.Sequence;
import dev.repairscope.internal.text.TextFiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Turns the YAML or JSON of a policy or a workflow into {@link YamlNode}s. It reads the events of
 * SnakeYAML, the parser under Jackson's YAML module, because Jackson's own tree has no lines and
 * takes an alias for its name. Limits count aliases as expanded, so a small file cannot stand for a
 * huge one.
 */
public final class YamlReader {
  public static final int MAX_BYTES = 1 << 20;
  public static final int MAX_DEPTH = 50;
  public static final int MAX_VALUES = 200_000;

  /** The start of a line up to its value, where text from a web page has no-break spaces. */
  private static final Pattern LINE_START =
      Pattern.compile("(?m)^[ \u00A0-]*+(?:[\\w*.'\"-]++:[ \u00A0]++)?");

  private static final Pattern BLANK_LINE = Pattern.compile("(?m)^[ \t]++(?=#|$)");

  private static final Pattern INDENTATION = Pattern.compile("(?m)^[ \t]++");

  private record Anchored(YamlNode node, int values, int height) {}

  private final Parser parser;
  private final String source;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int deepest;
  private int line;

  private YamlReader(String text, String source) {
    this.parser = new ParserImpl(new StreamReader(text), new LoaderOptions());
    this.source = source;
  }

  /** Reads the one document in {@code yaml}, which messages will call {@code source}. */
  public static YamlNode read(String yaml, String source) {
    if (yaml.length() > MAX_BYTES) {
      throw new Place(source, 0).error("the text is over the limit of " + MAX_BYTES + " bytes");
    }
    String clean = TextFiles.clean(yaml);
    return JsonReader.read(clean, source).orElseGet(() -> readYaml(clean, source));
  }

  private static YamlNode readYaml(String clean, String source) {
    String text = LINE_START.matcher(clean).replaceAll(m -> m.group().replace('\u00A0', ' '));
    // Tabs mean nothing on a blank line, nor between braces, as in JSON with a comma too many.
    Pattern tabs = text.stripLeading().startsWith("{") ? INDENTATION : BLANK_LINE;
    text = tabs.matcher(text).replaceAll(m -> m.group().replace('\t', ' '));
    YamlReader reader = new YamlReader(text, source);
    try {
      return reader.document();
    } catch (YAMLException | IllegalArgumentException | IndexOutOfBoundsException e) {
      // The scanner lets the last two out on escapes that name no character.
      throw SyntaxErrors.explain(e, text, new Place(source, reader.line));
    }
  }

  private YamlNode document() {
    YamlNode root = new Scalar("", true, new Place(source, 1));
    parser.getEvent();
    while (!parser.checkEvent(Event.ID.StreamEnd)) {
      parser.getEvent();
      YamlNode next = node(1);
      parser.getEvent();
      if (root.isNothing()) {
        root = next;
      } else if (!next.isNothing()) {
        throw next.place().error("a second document starts here; remove the --- above it");
      }
    }
    return root;
  }

  private YamlNode node(int depth) {
    NodeEvent event = (NodeEvent) parser.getEvent();
    line = event.getStartMark().getLine() + 1;
    Place place = new Place(source, line);
    if (event instanceof AliasEvent) {
      return alias(event.getAnchor(), depth, place);
    }
    int valuesBefore = values;
    int deepestBefore = deepest;
    deepest = 0;
    count(1, depth, place);
    YamlNode node;
    if (event instanceof ScalarEvent scalar) {
      node = scalar(scalar, place);
    } else {
      refuseTag(((CollectionStartEvent) event).getTag(), place);
      node = event.is(Event.ID.SequenceStart) ? sequence(depth, place) : mapping(depth, place);
      parser.getEvent();
    }
    if (event.getAnchor() != null) {
      anchors.put(event.getAnchor(), new Anchored(node, values - valuesBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return node;
  }

  private YamlNode alias(String name, int depth, Place place) {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw place.error(
          quote("*" + name)
              + " refers to no finished anchor above it; if it is a glob, put it in quotes"
              + didYouMean(name, anchors.keySet()));
    }
    count(anchored.values(), depth + anchored.height(), place);
    return anchored.node();
  }

  private Scalar scalar(ScalarEvent event, Place place) {
    refuseTag(event.getTag(), place);
    String text = event.getValue();
    if (event.isPlain() && !text.isEmpty() && "“”‘’„".indexOf(text.charAt(0)) >= 0) {
      throw place.error(quote(text) + " starts with a curly quote; use straight quotes, ' or \"");
    }
    // Long text weighs more, since each use of an alias to it is read again.
    count(text.length() / 16, 0, place);
    boolean taggedAsText = event.getTag() != null && event.getTag().endsWith(":str");
    return new Scalar(
        text, event.isPlain() && !taggedAsText, event.isLiteral() || event.isFolded(), place);
  }

  private Sequence sequence(int depth, Place place) {
    List<YamlNode> items = new ArrayList<>();
    while (!parser.checkEvent(Event.ID.SequenceEnd)) {
      items.add(node(depth + 1));
    }
    return new Sequence(items, place);
  }

  private Mapping mapping(int depth, Place place) {
    Map<String, Entry> own = new LinkedHashMap<>();
    Map<String, Entry> merged = new LinkedHashMap<>();
    while (!parser.checkEvent(Event.ID.MappingEnd)) {
      YamlNode name = node(depth + 1);
      if (!(name instanceof Scalar key)) {
        throw name.place().error("a key is " + name.describe() + "; put the key in quotes");
      }
      YamlNode value = node(depth + 1);
      if (key.plain() && key.text().equals("<<")) {
        if (!merged.isEmpty()) {
          throw key.place().error("the key \"<<\" is repeated; write <<: [*first, *second]");
        }
        merge(value, merged);
        continue;
      }
      Entry first = own.put(key.text(), new Entry(key.text(), value, key.place(), false));
      if (first != null) {
        throw key.place().error(repeated(key.text(), first.place()));
      }
    }
    merged.keySet().removeAll(own.keySet());
    merged.putAll(own);
    return new Mapping(List.copyOf(merged.values()), place);
  }

  private static void merge(YamlNode from, Map<String, Entry> into) {
    if (from instanceof Sequence several) {
      several.items().forEach(item -> merge(item, into));
    } else if (from instanceof Mapping mapping) {
      // Its own entries go first, to outrank those that it merged under another spelling.
      mapping.entries().stream()
          .sorted(Comparator.comparing(Entry::merged))
          .forEach(e -> into.putIfAbsent(e.key(), new Entry(e.key(), e.value(), e.place(), true)));
    } else {
      throw from.place().error("<< is " + from.describe() + "; allowed: an alias of a set of keys");
    }
  }

  static String repeated(String key, Place first) {
    return "the key %s is repeated from line %d; give each key once"
        .formatted(quote(key), first.line());
  }

  private static void refuseTag(@Nullable String tag, Place place) {
    if (tag != null && !tag.matches("tag:yaml\\.org,2002:(str|int|float|bool|null|seq|map)")) {
      throw place.error("the tag " + quote(tag) + " has no meaning here; if it is text, quote it");
    }
  }

  private void count(int more, int depth, Place place) {
    values += more;
    deepest = Math.max(deepest, depth);
    requireWithinLimits(values, depth, place);
  }

  static void requireWithinLimits(int values, int depth, Place place) {
    if (depth > MAX_DEPTH) {
      throw place.error("nested deeper than the limit of " + MAX_DEPTH + " levels");
    }
    if (values > MAX_VALUES) {
      throw place.error("over the limit of " + MAX_VALUES + " values, with aliases expanded");
    }
  }
}
