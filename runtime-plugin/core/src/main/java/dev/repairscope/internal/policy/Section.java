package dev.repairscope.internal.policy;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checked settings of one block of a policy. Immutable. */
public final class Section {
  private final Map<String, Setting<?>> settings = new LinkedHashMap<>();
  private final Place place;

  Section(Collection<Setting<?>> settings, Place place) {
    settings.forEach(setting -> this.settings.put(setting.key().name(), setting));
    this.place = place;
  }

  /** Where the block starts. */
  public Place place() {
    return place;
  }

  /** Every setting that is given. */
  public Collection<Setting<?>> settings() {
    return Collections.unmodifiableCollection(settings.values());
  }

  /** A key's setting, if it is given. */
  @SuppressWarnings("unchecked") // A block has one key of each name, and so one type.
  public <T> Optional<Setting<T>> setting(Key<T> key) {
    return Optional.ofNullable((Setting<T>) settings.get(key.name()));
  }

  /** A key's value, if it is given. */
  public <T> Optional<T> find(Key<T> key) {
    return setting(key).map(Setting::value);
  }

  /** The value of a key that is required, or that the balanced preset gives. */
  public <T> T get(Key<T> key) {
    return find(key).orElseThrow(() -> place.error("the key \"" + key.name() + "\" is missing"));
  }

  /** A list's items, or none if it is not given. */
  public <T> List<T> list(Key<List<T>> key) {
    return find(key).orElse(List.of());
  }

  /** This block with {@code own} on top, key by key at every depth. */
  public Section overlaid(Section own) {
    Section merged = new Section(settings.values(), own.place);
    own.settings.forEach((name, setting) -> merged.settings.put(name, inherit(setting)));
    return merged;
  }

  /** This block with one more setting on top. */
  Section with(Setting<?> setting) {
    return overlaid(new Section(List.of(setting), place));
  }

  public Section without(Key<?> key) {
    Section rest = new Section(settings.values(), place);
    rest.settings.remove(key.name());
    return rest;
  }

  private <T> Setting<T> inherit(Setting<T> own) {
    Key<T> key = own.key();
    return find(key)
        .map(
            inherited -> new Setting<>(key, key.shape().merge(inherited, own.value()), own.place()))
        .orElse(own);
  }
}
