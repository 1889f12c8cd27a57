package dev.repairscope.peers;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Which peer has each of the latest writes, by its idempotency key. A write that is safe to repeat
 * at one peer is a second effect at another, so its retries stay where it began. Thread-safe.
 */
final class Writers {
  static final int MAX_WRITES = 10_000;

  private final Map<String, Peer> byWrite = new LinkedHashMap<>(16, 0.75f, true);

  synchronized Optional<Peer> of(String write) {
    return Optional.ofNullable(byWrite.get(write));
  }

  synchronized void begin(String write, Peer peer) {
    byWrite.put(write, peer);
    if (byWrite.size() > MAX_WRITES) {
      byWrite.remove(byWrite.keySet().iterator().next());
    }
  }

  /** Frees a write that is known to have done nothing. */
  synchronized void forget(String write) {
    byWrite.remove(write);
  }
}
