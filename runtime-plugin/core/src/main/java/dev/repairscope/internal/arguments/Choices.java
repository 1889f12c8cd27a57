package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that an {@code enum} or {@code const} allows. */
final class Choices {
  /** Unit symbols whose case is their meaning: mW is not MW, and Mb is not MB. */
  private static final Pattern CASED_UNIT = Pattern.compile("[mp][A-Z][a-z]?|[kKMGT]i?b(ps|/s)?");

  private final List<JsonNode> values;
  private final Set<String> strings = new HashSet<>();
  private final Set<String> others = new HashSet<>();
  private final Map<String, Set<String>> bySpelling = new HashMap<>();

  Choices(List<JsonNode> values) {
    this.values = values.stream().map(value -> value.<JsonNode>deepCopy()).toList();
    for (JsonNode value : values) {
      if (value.isTextual()) {
        strings.add(value.asText());
        bySpelling
            .computeIfAbsent(NameFolding.fold(value.asText()), folded -> new HashSet<>())
            .add(value.asText());
      } else {
        others.add(ArgumentJson.canonical(value));
      }
    }
  }

  List<JsonNode> values() {
    return values;
  }

  boolean contains(JsonNode value) {
    return value.isTextual()
        ? strings.contains(value.textValue())
        : !others.isEmpty() && others.contains(ArgumentJson.canonical(value));
  }

  /** The only choice that differs from the text in nothing but case and separators, if any. */
  @Nullable String respell(String text) {
    String sent = text.strip();
    if (strings.contains(sent)) {
      return sent;
    }
    Set<String> matches = bySpelling.getOrDefault(NameFolding.fold(sent), Set.of());
    if (matches.size() != 1) {
      return null;
    }
    String match = matches.iterator().next();
    boolean caseWasChosen = !sent.equals(sent.toLowerCase(Locale.ROOT));
    boolean isUnit = CASED_UNIT.matcher(sent).matches() || CASED_UNIT.matcher(match).matches();
    return caseWasChosen && isUnit ? null : match;
  }
}
