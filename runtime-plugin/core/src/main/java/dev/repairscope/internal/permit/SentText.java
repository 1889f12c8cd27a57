package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A text that holds values without being valid JSON. It says a value if the value's keys and leaves
 * follow one another in it, with only punctuation between them and nothing left over. So a model
 * may mend the syntax, but can neither move a value to another key nor add or drop one.
 */
final class SentText {
  private static final int NO_MATCH = -1;
  private static final String QUOTES = "\"'`\\\u201c\u201d";
  private static final String PUNCTUATION = QUOTES + "{}[](),:;=";
  private static final int MOST_PUNCTUATION = 200;
  private static final Pattern KEY =
      Pattern.compile("([\\p{L}\\d_.$-]{1,100}+)[\"'\\\\\u201d]{0,3}+\\s{0,20}+[:=]");
  private static final Pattern NULL = Pattern.compile("\\s*+(?:null|None)\\b");
  private static final Pattern PLAIN_VALUE =
      Pattern.compile("\\s*+(?:\"([^\"\\\\]*+)\"|([\\w.+-]++))\\s*+(?=,\\s*+\"|}|$)");
  private static final Pattern WORD = Pattern.compile("[^\\s\"',;}\\])]++");
  private static final Pattern PHRASE = Pattern.compile("(?:[^\"',}\\])\\n]|,(?=\\d)){1,200}+");

  private final String text;
  private final Reshaping reshaping;

  SentText(String text, Reshaping reshaping) {
    this.text = text;
    this.reshaping = reshaping;
  }

  boolean says(JsonNode value) {
    int end = match(value, 0, false);
    return end != NO_MATCH && skipPunctuation(end) == text.length();
  }

  /** The values that plainly follow this key, whatever is wrong with the rest of the text. */
  List<String> valuesOf(String name) {
    return KEY.matcher(text)
        .results()
        .filter(key -> isKey(key, name))
        .flatMap(key -> find(PLAIN_VALUE, key.end()).stream())
        .map(value -> Objects.requireNonNullElse(value.group(1), value.group(2)))
        .toList();
  }

  /** Where the value ends, if it stands at this place. */
  private int match(JsonNode value, int from, boolean afterKey) {
    if (value.isObject()) {
      return matchObject(value, from);
    }
    if (value.isArray()) {
      int at = from;
      for (int index = 0; index < value.size() && at != NO_MATCH; index++) {
        at = match(value.get(index), at, false);
      }
      return at;
    }
    int next = skipPunctuation(from);
    for (int start = from;
        value.isTextual() && start <= Math.min(next, from + MOST_PUNCTUATION);
        start++) {
      int end = matchString(value.asText(), start);
      if (end != NO_MATCH) {
        return end;
      }
    }
    return find(afterKey ? PHRASE : WORD, next)
        .filter(sent -> reshaping.keeps(sent.group().strip(), value))
        .map(MatchResult::end)
        .orElse(NO_MATCH);
  }

  private int matchObject(JsonNode object, int from) {
    List<Map.Entry<String, JsonNode>> open = new ArrayList<>(object.properties());
    open.removeIf(member -> member.getValue().isNull());
    // Without keys, the values must come in the object's own order.
    boolean keyed =
        KEY.matcher(text)
            .results()
            .anyMatch(key -> open.stream().anyMatch(member -> isKey(key, member.getKey())));
    int at = skipNulls(from);
    while (!open.isEmpty() && at != NO_MATCH) {
      if (keyed) {
        Optional<MatchResult> key = find(KEY, skipPunctuation(at));
        Optional<Map.Entry<String, JsonNode>> member =
            key.flatMap(
                found -> open.stream().filter(each -> isKey(found, each.getKey())).findFirst());
        if (member.isEmpty()) {
          return NO_MATCH;
        }
        open.remove(member.get());
        at = matchMember(member.get(), key.orElseThrow());
      } else {
        at = match(open.remove(0).getValue(), at, false);
      }
      at = at == NO_MATCH ? at : skipNulls(at);
    }
    return at;
  }

  /** A key that is given twice in a row may have either of its values. */
  private int matchMember(Map.Entry<String, JsonNode> member, MatchResult key) {
    Optional<MatchResult> again =
        find(PLAIN_VALUE, key.end())
            .flatMap(first -> find(KEY, skipPunctuation(first.end())))
            .filter(next -> isKey(next, member.getKey()));
    int end = match(member.getValue(), key.end(), true);
    if (again.isEmpty() || member.getValue().isContainerNode() || isInList(key, again.get())) {
      return end;
    }
    return end == NO_MATCH
        ? match(member.getValue(), again.get().end(), true)
        : find(PLAIN_VALUE, again.get().end()).map(MatchResult::end).orElse(NO_MATCH);
  }

  private boolean isInList(MatchResult key, MatchResult again) {
    return text.substring(key.end(), again.start()).contains("{");
  }

  /** The text may have more quotes and backslashes, since they are what was written wrongly. */
  private int matchString(String value, int start) {
    int at = start;
    for (int index = 0; index < value.length(); ) {
      char wanted = value.charAt(index);
      String escape = at < text.length() && text.charAt(at) == '\\' ? escapeOf(wanted, at) : "";
      if (!escape.isEmpty() || (at < text.length() && text.charAt(at) == wanted)) {
        at += Math.max(1, escape.length());
        index++;
      } else if (at < text.length() && QUOTES.indexOf(text.charAt(at)) >= 0) {
        at++;
      } else {
        return NO_MATCH;
      }
    }
    return at == start || at == text.length() || isPunctuation(at) ? at : NO_MATCH;
  }

  private String escapeOf(char wanted, int at) {
    int letter = "\n\r\t".indexOf(wanted);
    return Stream.of(
            letter < 0 ? "" : "\\" + "nrt".charAt(letter), "\\" + "u%04x".formatted((int) wanted))
        .filter(
            escape -> !escape.isEmpty() && text.regionMatches(true, at, escape, 0, escape.length()))
        .findFirst()
        .orElse("");
  }

  private int skipNulls(int from) {
    int at = from;
    while (true) {
      Optional<MatchResult> nothing =
          find(KEY, skipPunctuation(at)).flatMap(key -> find(NULL, key.end()));
      if (nothing.isEmpty()) {
        return at;
      }
      at = nothing.get().end();
    }
  }

  private int skipPunctuation(int from) {
    int at = from;
    while (at < text.length() && isPunctuation(at)) {
      at++;
    }
    return at;
  }

  private boolean isPunctuation(int at) {
    return Character.isWhitespace(text.charAt(at)) || PUNCTUATION.indexOf(text.charAt(at)) >= 0;
  }

  private Optional<MatchResult> find(Pattern pattern, int at) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    return matcher.lookingAt() ? Optional.of(matcher.toMatchResult()) : Optional.empty();
  }

  private static boolean isKey(MatchResult key, String name) {
    return Spelling.fold(key.group(1)).equals(Spelling.fold(name));
  }
}
