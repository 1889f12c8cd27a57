package dev.repairscope.internal.effect;

import dev.repairscope.Ledger;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.text.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The default ledger, which lasts as long as its JVM. To stay small it forgets the oldest results
 * first, then the oldest entries. It never forgets an unknown write that has a key.
 */
public final class MemoryLedger implements Ledger {
  private static final int MAX_ENTRIES = 100_000;
  private static final long MAX_CHARACTERS = 4_000_000;
  private static final int SHORTENED = 100;

  private final Map<String, Entry> pinned = new LinkedHashMap<>();

  // The entries that may be forgotten, each map in the order in which they last changed.
  private final Map<String, Entry> recent = new LinkedHashMap<>();
  private final Map<String, Entry> shortened = new LinkedHashMap<>();
  private long recentCharacters;

  @Override
  public synchronized Optional<Entry> claim(Entry entry) {
    Optional<Entry> known = find(entry.id()).filter(stored -> !hasExpired(stored, entry.time()));
    if (known.isEmpty()) {
      if (pinned.size() >= MAX_ENTRIES && isPinned(entry)) {
        throw new IllegalStateException(
            "the ledger holds "
                + MAX_ENTRIES
                + " unknown outcomes, and takes no more until some are settled");
      }
      store(entry);
    }
    return known;
  }

  @Override
  public synchronized boolean replace(Entry expected, @Nullable Entry next) {
    if (find(expected.id())
        .filter(stored -> stored.revision().equals(expected.revision()))
        .isEmpty()) {
      return false;
    }
    if (next == null) {
      remove(expected.id());
    } else {
      store(next);
    }
    return true;
  }

  @Override
  public synchronized Optional<Entry> find(String id) {
    return Optional.ofNullable(pinned.getOrDefault(id, recent.getOrDefault(id, shortened.get(id))));
  }

  @Override
  public synchronized List<Entry> unknown() {
    return Stream.of(pinned, shortened, recent)
        .flatMap(entries -> entries.values().stream())
        .filter(entry -> entry.state().isUnknown())
        .sorted(Comparator.comparing(Entry::time))
        .toList();
  }

  private void store(Entry entry) {
    remove(entry.id());
    if (isPinned(entry)) {
      pinned.put(entry.id(), entry);
      return;
    }
    recent.put(entry.id(), entry);
    recentCharacters += size(entry);
    while (recentCharacters > MAX_CHARACTERS) {
      Entry oldest = recent.values().iterator().next();
      remove(oldest.id());
      shortened.put(oldest.id(), shorten(oldest));
    }
    while (shortened.size() > MAX_ENTRIES) {
      remove(shortened.keySet().iterator().next());
    }
  }

  private void remove(String id) {
    pinned.remove(id);
    shortened.remove(id);
    Entry removed = recent.remove(id);
    recentCharacters -= removed == null ? 0 : size(removed);
  }

  private static boolean isPinned(Entry entry) {
    return entry.keyed() && entry.state().isUnknown();
  }

  private static boolean hasExpired(Entry entry, Instant now) {
    return !entry.state().isUnknown() && entry.time().plus(RETENTION).isBefore(now);
  }

  /** Roughly the characters that an entry holds, with its ids. */
  private static long size(Entry entry) {
    return 300L + entry.call().arguments().length() + entry.result().length();
  }

  private static Entry shorten(Entry entry) {
    return new Entry(
        entry.id(),
        entry.revision(),
        entry.state(),
        entry.scope(),
        new ToolCall(entry.call().tool(), Texts.cut(entry.call().arguments(), SHORTENED)),
        entry.keyed(),
        entry.fingerprint(),
        entry.idempotencyKey(),
        entry.time(),
        Texts.cut(entry.result(), SHORTENED),
        entry.resultIsWhole() && entry.result().length() <= SHORTENED);
  }
}
