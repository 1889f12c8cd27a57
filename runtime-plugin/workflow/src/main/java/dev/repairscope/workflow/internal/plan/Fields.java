package dev.repairscope.workflow.internal.plan;

import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.YamlNode;
import dev.repairscope.workflow.WorkflowException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The keys of one block, in any case. A key that the block cannot have is refused. */
public final class Fields {
  /** Other words that people and models use for a key. */
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "arguments",
          "args",
          "tool",
          "call",
          "id",
          "as",
          "when",
          "if",
          "on_error",
          "on-error",
          "onerror",
          "on-error");

  private final Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
  private final Place place;
  private final String what;

  public Fields(YamlNode node, String what) {
    this.place = node.place();
    this.what = what;
    if (!(node instanceof YamlNode.Mapping mapping)) {
      throw fault(what + " is " + node.describe() + "; write it as keys with values");
    }
    for (YamlNode.Entry entry : mapping.entries()) {
      String key = entry.key().strip().toLowerCase(Locale.ROOT);
      YamlNode.Entry first = entries.put(SYNONYMS.getOrDefault(key, key), entry);
      if (first != null && !first.merged()) {
        throw Documents.fault(
            entry.place(),
            Place.quote(entry.key())
                + " repeats "
                + Place.quote(first.key())
                + "; give one of them");
      }
    }
  }

  public void allow(List<String> keys) {
    entries.forEach(
        (key, entry) -> {
          if (!keys.contains(key)) {
            throw Documents.fault(
                entry.place(),
                "unknown key %s in %s; allowed: %s%s"
                    .formatted(
                        Place.quote(entry.key()),
                        what,
                        String.join(", ", keys),
                        Place.didYouMean(key, keys)));
          }
        });
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  /** The value of a key that may be left out or left empty. */
  public Optional<YamlNode> find(String key) {
    return Optional.ofNullable(entries.get(key))
        .map(YamlNode.Entry::value)
        .filter(value -> !value.isNothing());
  }

  public YamlNode get(String key) {
    return find(key).orElseThrow(() -> fault(what + " needs a value for " + Place.quote(key)));
  }

  String text(String key) {
    YamlNode value = get(key);
    if (value instanceof YamlNode.Scalar scalar) {
      return scalar.text().strip();
    }
    throw Documents.fault(
        value.place(),
        key + " is " + value.describe() + "; write it as text, in quotes if it starts with [ or {");
  }

  int count(String key, int most) {
    String text = text(key);
    if (text.matches("\\d{1,9}(\\.0+)?")) {
      int count = new BigDecimal(text).intValue();
      if (count >= 1 && count <= most) {
        return count;
      }
    }
    throw Documents.fault(
        get(key).place(),
        key + " is " + Place.quote(text) + "; allowed: a whole number from 1 to " + most);
  }

  public WorkflowException fault(String problem) {
    return Documents.fault(place, problem);
  }
}
