package dev.repairscope.peers;

import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.failure.FailureKinds;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The hard faults of one task: which end it, and which count against a peer's breaker. */
final class Faults {
  private final PeerBreakers breakers;
  private final Map<Peer, RuntimeException> unexplained = new LinkedHashMap<>();
  private @Nullable RuntimeException latest;

  Faults(PeerBreakers breakers) {
    this.breakers = breakers;
  }

  /** Takes an admitted peer's fault, and tells whether another peer could do better. */
  boolean add(Peer peer, RuntimeException fault) {
    latest = fault;
    FailureKind kind = FailureKinds.of(fault);
    // One provider's expired key or retired model is its own outage, and no verdict on the request.
    if (kind == FailureKind.TRANSIENT
        || ((fault instanceof AuthenticationException || fault instanceof ModelNotFoundException)
            && peer.worker instanceof Worker.Model)) {
      breakers.failed(peer, fault);
      return true;
    }
    breakers.release(peer);
    unexplained.put(peer, fault);
    return kind == FailureKind.STATE
        || (kind == FailureKind.ARGUMENTS && !(peer.worker instanceof Worker.Tool));
  }

  /** A fault such as "no such order" is the peer's own only if another could answer. */
  void answered(Peer peer) {
    breakers.succeeded(peer);
    unexplained.forEach(breakers::failed);
    unexplained.clear();
  }

  Optional<RuntimeException> latest() {
    return Optional.ofNullable(latest);
  }
}
