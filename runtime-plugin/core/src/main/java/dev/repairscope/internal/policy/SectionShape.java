package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Place.didYouMean;
import static dev.repairscope.internal.policy.Place.quote;

import dev.repairscope.PolicyException;
import dev.repairscope.internal.policy.YamlNode.Entry;
import dev.repairscope.internal.policy.YamlNode.Mapping;
import dev.repairscope.internal.policy.YamlNode.Scalar;
import dev.repairscope.internal.text.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A block with a fixed set of keys, in any case and with any separator. Any other key is refused.
 *
 * @param name names the block in the JSON Schema
 * @param shorthand the key that a bare value stands for, if any
 * @param check holds the keys to each other, and throws a {@code PolicyException}
 * @param constraints what {@code check} demands, as far as JSON Schema can say it
 */
public record SectionShape(
    String name,
    List<Key<?>> keys,
    @Nullable Key<?> shorthand,
    Consumer<Section> check,
    Map<String, Object> constraints)
    implements Shape<Section> {

  /** A block whose keys are all optional and independent. */
  public static SectionShape of(String name, Key<?>... keys) {
    return new SectionShape(name, List.of(keys), null, section -> {}, Map.of());
  }

  /** This block, with a check across its keys. */
  public SectionShape checked(Consumer<Section> check, Map<String, Object> constraints) {
    return new SectionShape(name, keys, shorthand, check, constraints);
  }

  /** This block, where a bare value is the value of {@code key}. */
  public SectionShape orJust(Key<?> key) {
    return new SectionShape(name, keys, key, check, constraints);
  }

  @Override
  public Section read(YamlNode node, String path) {
    List<Setting<?>> settings = new ArrayList<>();
    Map<String, Entry> given = new HashMap<>();
    for (Entry entry : entries(node, path)) {
      Key<?> key = keyOf(entry, path);
      Entry first = given.put(key.name(), entry);
      if (first != null && !first.merged()) {
        throw entry.place().error(YamlReader.repeated(entry.key(), first.place()));
      }
      boolean outranked = first != null && entry.merged();
      if (!outranked && !(entry.value().isNothing() && key.shape().mayBeBlank())) {
        settings.add(setting(key, entry, path));
      }
    }
    Section section = new Section(settings, node.place());
    check.accept(section);
    return section;
  }

  private List<Entry> entries(YamlNode node, String path) {
    if (node instanceof Mapping mapping) {
      return mapping.entries();
    }
    if (node.isNothing()) {
      return List.of();
    }
    if (shorthand != null && node instanceof Scalar) {
      return List.of(new Entry(shorthand.name(), node, node.place(), false));
    }
    throw node.place()
        .error(
            "%s is %s; allowed: \"key: value\" lines with the keys %s"
                .formatted(
                    path.isEmpty() ? "the policy" : path,
                    node.describe(),
                    String.join(", ", names())));
  }

  private static <T> Setting<T> setting(Key<T> key, Entry entry, String path) {
    String here = path.isEmpty() ? key.name() : path + "." + key.name();
    return new Setting<>(key, key.shape().read(entry.value(), here), entry.place());
  }

  private Key<?> keyOf(Entry entry, String path) {
    String typed = Spelling.fold(entry.key());
    for (Key<?> key : keys) {
      if (Spelling.fold(key.name()).equals(typed)) {
        return key;
      }
    }
    throw unknown(entry, path);
  }

  private PolicyException unknown(Entry entry, String path) {
    String hint = didYouMean(entry.key(), names());
    List<String> homes =
        keys.stream()
            .filter(k -> k.shape() instanceof SectionShape inner && inner.has(entry.key()))
            .map(Key::name)
            .toList();
    if (!homes.isEmpty()) {
      hint = "; it belongs under " + String.join(" or ", homes) + hint;
    }
    return entry
        .place()
        .error(
            "unknown key %s%s; allowed: %s%s"
                .formatted(
                    quote(entry.key()),
                    path.isEmpty() ? "" : " in " + path,
                    String.join(", ", names()),
                    hint));
  }

  private boolean has(String typed) {
    return keys.stream().anyMatch(key -> Spelling.fold(key.name()).equals(Spelling.fold(typed)));
  }

  private List<String> names() {
    return keys.stream().map(Key::name).toList();
  }

  @Override
  public Object write(Section section) {
    Map<String, Object> written = new LinkedHashMap<>();
    for (Key<?> key : keys) {
      section.setting(key).ifPresent(setting -> written.put(key.name(), setting.written()));
    }
    return written;
  }

  @Override
  public Section merge(Section inherited, Section own) {
    return inherited.overlaid(own);
  }

  @Override
  public boolean mayBeBlank() {
    return true;
  }
}
