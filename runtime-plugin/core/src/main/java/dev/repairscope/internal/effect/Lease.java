package dev.repairscope.internal.effect;

import dev.repairscope.Ledger;
import dev.repairscope.Sleeper;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.policy.Verify;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The entry of a write that is running in this JVM. Another replica takes an intent for a crash
 * once {@code timeout} and {@code settle} have passed, but a tool can ignore its interrupt. So the
 * entry of a write that outlives its timeout is renewed until it ends. Thread-safe.
 */
public final class Lease {
  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

  private final Ledger ledger;
  private final Clock clock;
  private final @Nullable Duration period;
  private Ledger.Entry entry;
  private @Nullable CompletableFuture<Void> timer;
  private boolean ended;

  Lease(Ledger ledger, Clock clock, Ledger.Entry entry, ToolPolicy tool) {
    this.ledger = ledger;
    this.clock = clock;
    this.entry = entry;
    Duration timeout = tool.timeout();
    Verify verify = tool.write().verify();
    this.period =
        timeout == null || verify == null || verify.notDone() == null
            ? null
            : timeout.plus(verify.settle().dividedBy(2));
  }

  /** Renews the entry when that is due, which for a call that keeps its timeout is never. */
  synchronized void renewLater() {
    if (period != null) {
      // An injected sleeper may return at once, and the timer's own thread must not wait for a
      // database.
      timer = Sleeper.system().after(period);
      timer.thenRun(this::renewOnAnotherThread);
    }
  }

  synchronized void renew() {
    if (ended || period == null) {
      return;
    }
    Ledger.Entry next = entry.changed(Ledger.State.STARTED, clock.instant(), "", false);
    try {
      if (!ledger.replace(entry, next)) {
        return;
      }
      entry = next;
    } catch (RuntimeException e) {
      LOG.warn(
          "The ledger cannot be told that the write of its entry {} is still running",
          entry.id(),
          e);
    }
    renewLater();
  }

  /** Stops renewing, and returns the entry as it was last stored. */
  synchronized Ledger.Entry end() {
    ended = true;
    if (timer != null) {
      timer.cancel(false);
    }
    return entry;
  }

  private void renewOnAnotherThread() {
    Thread thread = new Thread(this::renew, "repairscope-lease");
    thread.setDaemon(true);
    thread.start();
  }
}
