package dev.repairscope.peers;

import dev.repairscope.internal.engine.Breakers;
import dev.repairscope.internal.policy.ToolPolicy;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One circuit breaker for each peer. Hard faults count here, and never in a peer's scores. */
final class PeerBreakers {
  private final Map<Peer, CircuitBreaker> breakers = new HashMap<>();

  /** With no {@code settings} there are no breakers, and every peer is always admitted. */
  PeerBreakers(List<Peer> peers, ToolPolicy.@Nullable Breaker settings, Clock clock) {
    if (settings != null) {
      peers.forEach(peer -> breakers.put(peer, Breakers.create(peer.name, settings, clock)));
    }
  }

  /** Whether the peer may work now. If so, a success, a fault or a release must follow. */
  boolean admit(Peer peer) {
    return of(peer).map(CircuitBreaker::tryAcquirePermission).orElse(true);
  }

  boolean isClosed(Peer peer) {
    return of(peer).map(breaker -> breaker.getState() == CircuitBreaker.State.CLOSED).orElse(true);
  }

  void succeeded(Peer peer) {
    of(peer).ifPresent(breaker -> breaker.onSuccess(0, TimeUnit.NANOSECONDS));
  }

  void failed(Peer peer, RuntimeException fault) {
    of(peer).ifPresent(breaker -> breaker.onError(0, TimeUnit.NANOSECONDS, fault));
  }

  void release(Peer peer) {
    of(peer).ifPresent(CircuitBreaker::releasePermission);
  }

  void reset(Peer peer) {
    of(peer).ifPresent(CircuitBreaker::reset);
  }

  private Optional<CircuitBreaker> of(Peer peer) {
    return Optional.ofNullable(breakers.get(peer));
  }
}
