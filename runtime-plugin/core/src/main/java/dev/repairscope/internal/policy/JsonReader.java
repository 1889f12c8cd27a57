package dev.repairscope.internal.policy;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.repairscope.internal.policy.YamlNode.Entry;
import dev.repairscope.internal.policy.YamlNode.Mapping;
import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.policy.YamlNode.Sequence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads a document that is valid JSON. YAML 1.1 is no superset of JSON: it refuses some escapes and
 * characters, and takes others for line breaks.
 */
final class JsonReader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNameLength(YamlReader.MAX_BYTES).build())
          .build();

  private final JsonParser parser;
  private final String source;
  private int values;

  private JsonReader(JsonParser parser, String source) {
    this.parser = parser;
    this.source = source;
  }

  /** Returns the document, or empty if the text is not one JSON value. */
  static Optional<YamlNode> read(String text, String source) {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() == null) {
        return Optional.empty();
      }
      YamlNode document = new JsonReader(parser, source).node(1);
      return parser.nextToken() == null ? Optional.of(document) : Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  private YamlNode node(int depth) throws IOException {
    Place place = place();
    YamlReader.requireWithinLimits(++values, depth, place);
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      return mapping(depth, place);
    }
    if (!parser.hasToken(JsonToken.START_ARRAY)) {
      return new Scalar(parser.getText(), !parser.hasToken(JsonToken.VALUE_STRING), place);
    }
    List<YamlNode> items = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(node(depth + 1));
    }
    return new Sequence(items, place);
  }

  private Mapping mapping(int depth, Place place) throws IOException {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Place keyPlace = place();
      values++;
      parser.nextToken();
      Entry first = entries.put(key, new Entry(key, node(depth + 1), keyPlace, false));
      if (first != null) {
        throw keyPlace.error(YamlReader.repeated(key, first.place()));
      }
    }
    return new Mapping(List.copyOf(entries.values()), place);
  }

  private Place place() {
    return new Place(source, parser.currentTokenLocation().getLineNr());
  }
}
