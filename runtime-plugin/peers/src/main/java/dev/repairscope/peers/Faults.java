package dev.repairscope.peers;

import dev.langchain4j.exception.AuthenticationException;
import dev.langchain4j.exception.ModelNotFoundException;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.langchain4j.StandIn.Fault;
import dev.repairscope.peers.PeerBreakers.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The hard faults of one task: which end it, and which count against a peer's breaker. */
final class Faults {
  private final PeerBreakers breakers;
  private final List<Peer> unexplained = new ArrayList<>();
  private @Nullable RuntimeException reported;
  private @Nullable RuntimeException latest;
  private boolean reportsWrite;
  private boolean endTask;
  private boolean inDoubt;

  Faults(PeerBreakers breakers) {
    this.breakers = breakers;
  }

  /** Takes a peer's fault. {@code wrote} is whether it may have left an effect. */
  void add(Peer peer, Admission admission, RuntimeException error, Fault fault, boolean wrote) {
    // The caller reads the ending of the whole task from one fault, which must not hide an effect.
    if (wrote || !reportsWrite || fault.interrupted()) {
      reported = error;
      reportsWrite = wrote;
    }
    latest = error;
    inDoubt = wrote && fault.unknown();
    FailureKind kind = fault.kind();
    // One provider's expired key or retired model is its own outage, and no verdict on the request.
    boolean outage =
        kind == FailureKind.TRANSIENT
            || ((error instanceof AuthenticationException
                    || error instanceof ModelNotFoundException)
                && peer.worker instanceof Worker.Model);
    if (fault.interrupted()) {
      admission.interrupted();
    } else if (outage) {
      admission.failed();
    } else {
      unexplained.add(peer);
    }
    boolean anotherCouldAnswer =
        outage
            || kind == FailureKind.STATE
            || (kind == FailureKind.ARGUMENTS && !(peer.worker instanceof Worker.Tool));
    endTask =
        inDoubt
            || !anotherCouldAnswer
            || fault.interrupted()
            || Thread.currentThread().isInterrupted();
  }

  /** A fault such as "no such order" is the peer's own only if another could answer. */
  void answered(Admission admission) {
    admission.succeeded();
    unexplained.forEach(breakers::failed);
    unexplained.clear();
  }

  /** Whether no other peer may be tried. */
  boolean endTask() {
    return endTask;
  }

  /** Whether the latest fault is that of a write whose outcome is unknown. */
  boolean inDoubt() {
    return inDoubt;
  }

  Optional<RuntimeException> reported() {
    return Optional.ofNullable(reported);
  }

  String latest() {
    return String.valueOf(latest);
  }
}
