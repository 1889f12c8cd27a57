package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the one JSON value in text that is not strict JSON. It needs no schema. */
final class LooseJson {
  private static final Set<String> NOTHING = Set.of("", "null", "None", "undefined", "()");
  private static final Pattern ESCAPED_START = Pattern.compile("[{\\[][{\\[\\s]*+\\\\");
  private static final Pattern PACKED_START =
      Pattern.compile("[\\s\"'\\\\]*+(?:```\\w*+\\s*+)?[{\\[]");
  private static final Pattern ARGUMENTS = Pattern.compile("[:=\"',\\d]|^\\{\\s*+}");
  private static final int MOST_SPANS = 100;

  private LooseJson() {}

  /**
   * The object or array that the text of a call holds. No text at all is an empty object.
   *
   * @throws UnreadableArgumentsException if there is not exactly one
   */
  static JsonNode arguments(String raw, boolean readOnly, Changes changes) {
    String text = unquote(raw, changes);
    if (NOTHING.contains(text)) {
      changes.add("read empty arguments as {}");
      return JsonNodeFactory.instance.objectNode();
    }
    List<Span> spans = spans(text);
    boolean proseFollows = proseFollows(text, spans);
    if (proseFollows && !readOnly) {

      throw UnreadableArgumentsException.proseFollows();
    }
    JsonNode value = soleValue(text, spans, changes);
    String before = text.substring(0, spans.get(0).start());
    String after = text.substring(spans.get(spans.size() - 1).end());
    if (!Surroundings.mayPrecede(before) || !(proseFollows || Surroundings.isEmptyEnding(after))) {
      throw UnreadableArgumentsException.notAnObject();
    }
    if (!before.isEmpty() || !after.isEmpty()) {
      changes.add("removed the text around the JSON");
    } else if (changes.isEmpty()) {
      changes.add("corrected the JSON syntax");
    }
    return value;
  }

  /**
   * The object or array that was packed into a string, or null if the string is anything else.
   *
   * @throws UnreadableArgumentsException if it is cut off or past a limit
   */
  static @Nullable JsonNode unpack(String string) {
    if (!PACKED_START.matcher(string).lookingAt()) {
      return null;
    }
    try {
      Changes untold = new Changes();
      String text = unquote(string, untold);
      List<Span> spans = spans(text);
      if (proseFollows(text, spans)) {
        throw UnreadableArgumentsException.proseFollows();
      }
      JsonNode value = soleValue(text, spans, untold);
      return Surroundings.isMarkup(text.substring(0, spans.get(0).start()))
              && Surroundings.isMarkup(text.substring(spans.get(spans.size() - 1).end()))
          ? value
          : null;
    } catch (UnreadableArgumentsException refusal) {
      if (refusal.mendable()) {
        return null;
      }
      throw refusal;
    }
  }

  /** Takes off every layer of string encoding. */
  private static String unquote(String raw, Changes changes) {
    String text = raw.strip();
    for (int layers = 0; layers <= Limits.ENCODINGS; layers++) {
      String inner = decodeOnce(text);
      if (inner == null) {
        return text;
      }
      changes.add("decoded arguments that were sent as a string");
      text = inner.strip();
    }
    throw UnreadableArgumentsException.pastLimit(Limits.ENCODINGS + " layers of quoting");
  }

  private static @Nullable String decodeOnce(String text) {
    boolean lacksQuotes = ESCAPED_START.matcher(text).lookingAt();
    String literal = lacksQuotes ? '"' + text + '"' : text;
    if (!literal.startsWith("\"") && !literal.startsWith("'")) {
      return null;
    }
    if (!isClosed(literal)) {
      throw UnreadableArgumentsException.cutOff();
    }
    JsonNode decoded = TreeParser.lenient(literal);
    if (decoded != null) {
      return decoded.textValue();
    }
    // Quotes may have been put around the JSON without escaping those inside it.
    boolean isQuoted = !lacksQuotes && text.endsWith(text.substring(0, 1));
    return isQuoted ? text.substring(1, text.length() - 1) : null;
  }

  private static boolean isClosed(String literal) {
    int at = 1;
    while (at < literal.length() && literal.charAt(at) != literal.charAt(0)) {
      at += literal.charAt(at) == '\\' ? 2 : 1;
    }
    return at < literal.length();
  }

  /** Whether words come after something that could be the arguments. */
  private static boolean proseFollows(String text, List<Span> spans) {
    boolean afterArguments = false;
    for (int i = 0; i < spans.size(); i++) {
      Span span = spans.get(i);
      // "[urgent]" and "{name}" are a part of a sentence.
      afterArguments |= ARGUMENTS.matcher(text).region(span.start(), span.end()).find();
      int next = i + 1 < spans.size() ? spans.get(i + 1).start() : text.length();
      if (afterArguments && !Surroundings.isEmptyEnding(text.substring(span.end(), next))) {
        return !Surroundings.continuesObject(text.substring(span.end()));
      }
    }
    return false;
  }

  private static List<Span> spans(String text) {
    List<Span> spans = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c != '{' && c != '[') {
        at++;
      } else if (spans.size() == MOST_SPANS) {
        throw UnreadableArgumentsException.severalCalls();
      } else {
        Span span = SpanScanner.scan(text, at);
        spans.add(span);
        at = span.end();
      }
    }
    if (spans.isEmpty()) {
      throw text.startsWith("`") && Surroundings.isMarkup(text)
          ? UnreadableArgumentsException.cutOff()
          : UnreadableArgumentsException.notAnObject();
    }
    return spans;
  }

  /** Streaming clients add an empty object to the real one, or repeat it. */
  private static JsonNode soleValue(String text, List<Span> spans, Changes changes) {
    Map<String, JsonNode> values = new LinkedHashMap<>();
    UnreadableArgumentsException unreadable = null;
    int unreadableCalls = 0;
    for (Span span : spans) {
      try {
        JsonNode value = parse(span);
        // Two different values are already too many, and more would only fill the heap.
        if (values.size() < 2 && (!value.isObject() || !value.isEmpty())) {
          values.putIfAbsent(ArgumentJson.canonical(value), value);
        }
      } catch (UnreadableArgumentsException refusal) {
        if (!refusal.mendable()) {
          throw refusal;
        }
        unreadable = refusal;
        unreadableCalls += text.substring(span.start(), span.end()).contains(":") ? 1 : 0;
      }
    }
    if (values.values().stream().filter(JsonNode::isObject).count() + unreadableCalls > 1) {
      throw UnreadableArgumentsException.severalCalls();
    }
    if (unreadable != null || values.size() > 1) {
      throw unreadable != null ? unreadable : UnreadableArgumentsException.notAnObject();
    }
    for (int i = 1; i < spans.size(); i++) {
      if (!Surroundings.isMarkup(text.substring(spans.get(i - 1).end(), spans.get(i).start()))) {
        throw UnreadableArgumentsException.notAnObject();
      }
    }
    if (spans.size() > 1) {
      changes.add("removed an empty or repeated copy of the arguments");
    }
    return values.values().stream().findFirst().orElseGet(JsonNodeFactory.instance::objectNode);
  }

  private static JsonNode parse(Span span) {
    String json = span.json();
    if (json == null) {
      throw UnreadableArgumentsException.malformed(
          "a backslash in a string can be read in two ways; write each literal one as \\\\");
    }
    // A prompt template's doubled braces, which no JSON object can begin with.
    boolean doubled = json.startsWith("{{") && json.endsWith("}}");
    JsonNode value = TreeParser.lenient(doubled ? json.substring(1, json.length() - 1) : json);
    if (value == null) {
      throw UnreadableArgumentsException.notAnObject();
    }
    return value;
  }
}
