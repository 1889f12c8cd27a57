package dev.repairscope.peers;

import dev.repairscope.Sleeper;
import dev.repairscope.internal.engine.Breakers;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One circuit breaker for each peer. Hard faults count here, and never in a peer's scores. */
final class PeerBreakers {
  private final Map<Peer, CircuitBreaker> breakers = new HashMap<>();

  /** With the breaker switched off in the settings, every peer is always admitted. */
  PeerBreakers(List<Peer> peers, Settings settings, Clock clock) {
    var breaker = settings.breaker();
    if (breaker != null) {
      peers.forEach(peer -> breakers.put(peer, Breakers.create(peer.name, breaker, clock)));
    }
  }

  /** Lets the peer work, if it may. {@code timeout} is that of the tool call which it serves. */
  Optional<Admission> admit(Peer peer, @Nullable Duration timeout) {
    return of(peer).map(CircuitBreaker::tryAcquirePermission).orElse(true)
        ? Optional.of(new Admission(peer, timeout))
        : Optional.empty();
  }

  boolean isClosed(Peer peer) {
    return of(peer).map(breaker -> breaker.getState() == CircuitBreaker.State.CLOSED).orElse(true);
  }

  void failed(Peer peer) {
    of(peer)
        .ifPresent(
            breaker ->
                breaker.onError(0, TimeUnit.NANOSECONDS, new IllegalStateException(peer.name)));
  }

  void reset(Peer peer) {
    of(peer).ifPresent(CircuitBreaker::reset);
  }

  private Optional<CircuitBreaker> of(Peer peer) {
    return Optional.ofNullable(breakers.get(peer));
  }

  /**
   * One piece of a peer's work. The first outcome counts, and closing without one counts as none.
   */
  final class Admission implements AutoCloseable {
    private final Peer peer;
    private final AtomicBoolean counted = new AtomicBoolean();
    private final boolean wasInterrupted = Thread.currentThread().isInterrupted();
    private final @Nullable CompletableFuture<Void> timer;

    private Admission(Peer peer, @Nullable Duration timeout) {
      this.peer = peer;
      this.timer = timeout == null ? null : Sleeper.system().after(timeout);
      if (timer != null) {
        // A peer that ignores interrupts may never return to have its failure counted.
        timer.thenRun(this::failed);
      }
    }

    void succeeded() {
      if (Thread.currentThread().isInterrupted()) {
        interrupted();
      } else if (!counted.getAndSet(true)) {
        of(peer).ifPresent(breaker -> breaker.onSuccess(0, TimeUnit.NANOSECONDS));
      }
    }

    void failed() {
      if (!counted.getAndSet(true)) {
        PeerBreakers.this.failed(peer);
      }
    }

    /**
     * Under a timeout, an interrupt means that the peer was too slow. Otherwise it is the caller's
     * wish.
     */
    void interrupted() {
      if (timer != null && !wasInterrupted) {
        failed();
      }
    }

    @Override
    public void close() {
      if (!counted.getAndSet(true)) {
        of(peer).ifPresent(CircuitBreaker::releasePermission);
      }
      if (timer != null) {
        timer.cancel(false);
      }
    }
  }
}
