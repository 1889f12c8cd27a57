package dev.repairscope.internal.tree;

import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;
import dev.repairscope.internal.failure.Masker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes each run that ends to a folder. The agent's thread only queues the report; a full queue or
 * a failed write loses the run and logs that.
 *
 * <p>The writing thread and its shutdown hook exist only while there is work, so a scope needs no
 * closing and leaves nothing behind.
 */
public final class TraceWriter implements RepairListener {
  static final int MOST_WAITING = 4_096;

  private static final Logger LOG = LoggerFactory.getLogger(TraceWriter.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long LINGER_MILLIS = 1_000;

  private final Path folder;
  private final TraceFile file;
  private final Masker masker;
  private final boolean content;
  private final AtomicLong lost = new AtomicLong();

  /** A run stays at its head until it is written. */
  private final Deque<RunReport> waiting = new ArrayDeque<>();

  private boolean writing;
  private boolean exiting;

  public TraceWriter(Path folder, boolean content, Masker masker, Clock clock) {
    this.folder = folder;
    this.file = new TraceFile(folder, clock);
    this.masker = masker;
    this.content = content;
  }

  @Override
  public synchronized void onRun(RunReport report) {
    if (waiting.size() >= MOST_WAITING) {
      lose("runs end faster than they can be written");
      return;
    }
    waiting.addLast(report);
    notifyAll();
    if (!writing) {
      startWriting();
    }
    // The JVM halts once its hooks return, and this run may have ended inside one of them.
    if (exiting) {
      flush();
    }
  }

  /** Waits up to ten seconds for the runs that have ended, and returns whether none still waits. */
  public synchronized boolean flush() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (!waiting.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return waiting.isEmpty();
  }

  /** Flushes the writers among these listeners, so that this JVM can read their traces. */
  public static boolean flush(List<RepairListener> listeners) {
    return listeners.stream()
        .allMatch(listener -> !(listener instanceof TraceWriter writer) || writer.flush());
  }

  long lost() {
    return lost.get();
  }

  private void startWriting() {
    Thread hook = new Thread(null, this::onExit, "repairscope-traces-exit", 0, false);
    Thread writer = new Thread(null, () -> writeAll(hook), "repairscope-traces", 0, false);
    writer.setDaemon(true);
    writer.start();
    writing = true;
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
  }

  private synchronized void onExit() {
    exiting = true;
    flush();
  }

  private void writeAll(Thread hook) {
    for (RunReport report = next(); report != null; report = next()) {
      try {
        file.append(TraceEncoder.line(report, masker, content));
      } catch (IOException | RuntimeException | Error e) {
        lose(e.toString());
      }
      done();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      LOG.debug("The shutdown hook is already running");
    }
  }

  /** Null once there has been no work for a while, which ends the thread. */
  @SuppressWarnings("WaitNotInLoop") // Waking early only ends the thread early.
  private synchronized @Nullable RunReport next() {
    if (waiting.isEmpty()) {
      try {
        wait(LINGER_MILLIS);
      } catch (InterruptedException e) {
        LOG.debug("Interrupted while idle");
      }
    }
    writing = !waiting.isEmpty();
    return waiting.peekFirst();
  }

  private synchronized void done() {
    waiting.removeFirst();
    notifyAll();
  }

  /** Logs the first loss, the second, the fourth and so on. */
  private void lose(String why) {
    long count = lost.incrementAndGet();
    if (Long.bitCount(count) == 1) {
      LOG.warn("A trace was not written to {} ({} lost so far): {}", folder, count, why);
    }
  }
}
