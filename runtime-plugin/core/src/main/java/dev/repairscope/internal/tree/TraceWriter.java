package dev.repairscope.internal.tree;

import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RunReport;
import dev.repairscope.internal.text.Texts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes each run that ends to a folder. The agent's thread never waits for the disk: what does not
 * fit in the {@link Backlog}, or cannot be written, is logged and recorded in the trace as a {@link
 * Gap}.
 *
 * <p>The writing thread and its shutdown hook exist only while there is work, so a scope needs no
 * closing and leaves nothing behind.
 */
public final class TraceWriter implements RepairListener {

  private static final Logger LOG = LoggerFactory.getLogger(TraceWriter.class);
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final long LINGER_MILLIS = 1_000;

  /**
   * Lines are gathered up to this size, as opening the file costs more than writing a short one.
   */
  private static final int BATCH_BYTES = 256 << 10;

  private final Path folder;
  private final TraceFile file;
  private final boolean content;
  private final Clock clock;
  private final Backlog backlog = new Backlog();

  private Gap total = Gap.NONE;
  private Gap unrecorded = Gap.NONE;
  private boolean threadLives;
  private boolean busy;
  private boolean exiting;

  public TraceWriter(Path folder, boolean content, Clock clock) {
    this.folder = folder;
    this.file = new TraceFile(folder, clock);
    this.content = content;
    this.clock = clock;
  }

  @Override
  public void onRun(RunReport report) {
    if (!(report instanceof RecordedReport run)) {
      return;
    }
    boolean healthy =
        run.outcome() == RunReport.Outcome.COMPLETED
            && run.unknownOutcomes().isEmpty()
            && run.events().stream().allMatch(TraceWriter::isRoutine);
    long bytes = run.snapshot().bytes();
    synchronized (this) {
      if (backlog.hasRoom(healthy, bytes)) {
        enqueue(healthy, bytes, () -> TraceEncoder.line(run, content), Gap.NONE);
        return;
      }
    }
    byte[] outline = TraceEncoder.outline(run);
    enqueue(
        healthy, Sizes.of() + outline.length, () -> outline, content ? Gap.ONE_TEXTLESS : Gap.NONE);
  }

  /** Waits up to ten seconds for the runs that have ended, and returns whether none still waits. */
  public synchronized boolean flush() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      while (busy && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return !busy;
  }

  /** Flushes the writers among these listeners, so that this JVM can read their traces. */
  public static boolean flush(List<RepairListener> listeners) {
    return listeners.stream()
        .allMatch(listener -> !(listener instanceof TraceWriter writer) || writer.flush());
  }

  private static boolean isRoutine(RepairEvent event) {
    return event instanceof RepairEvent.PeerJudged judged
        && judged.verdict() == RepairEvent.PeerJudged.Verdict.ACCEPTED;
  }

  private synchronized void enqueue(
      boolean healthy, long bytes, Supplier<byte[]> line, Gap lacking) {
    lose(
        backlog.add(healthy, bytes, line).plus(lacking),
        "runs end faster than they can be written");
    busy = true;
    notifyAll();
    if (!threadLives) {
      startWriting();
    }
    // The JVM halts once its hooks return, and this run may have ended inside one of them.
    if (exiting) {
      flush();
    }
  }

  private void startWriting() {
    Thread hook = new Thread(null, this::onExit, "repairscope-traces-exit", 0, false);
    Thread writer = new Thread(null, () -> writeAll(hook), "repairscope-traces", 0, false);
    writer.setDaemon(true);
    writer.start();
    threadLives = true;
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      exiting = true;
    }
  }

  private synchronized void onExit() {
    exiting = true;
    if (!flush()) {
      LOG.warn("The JVM exits before all traces were written to {}", folder);
    }
  }

  private void writeAll(Thread hook) {
    while (awaitWork()) {
      writeBatch();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException alreadyExiting) {
      LOG.debug("The shutdown hook is already running");
    }
  }

  private void writeBatch() {
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    Gap ifItFails = Gap.NONE;
    Backlog.Entry run;
    while (batch.size() < BATCH_BYTES && (run = next()) != null) {
      try {
        batch.writeBytes(run.line().get());
        ifItFails = ifItFails.plus(Gap.ofLost(run.healthy()));
      } catch (RuntimeException | Error e) {
        lose(Gap.ofLost(run.healthy()), e.getClass().getName());
      }
    }
    Gap gap = takeUnrecorded();
    try {
      if (!gap.equals(Gap.NONE)) {
        batch.writeBytes(TraceEncoder.line(gap, clock.millis()));
      }
      file.append(batch.toByteArray());
    } catch (IOException | RuntimeException | Error e) {
      synchronized (this) {
        unrecorded = unrecorded.plus(gap);
      }
      lose(ifItFails, Texts.printable(e.toString()));
    }
  }

  /** False once there has been no work for a while, which ends the thread. */
  @SuppressWarnings("WaitNotInLoop") // Waking early only ends the thread early.
  private synchronized boolean awaitWork() {
    if (backlog.isEmpty()) {
      busy = false;
      notifyAll();
      try {
        wait(LINGER_MILLIS);
      } catch (InterruptedException e) {
        LOG.debug("Interrupted while idle");
      }
    }
    threadLives = !backlog.isEmpty();
    return threadLives;
  }

  private synchronized Backlog.@Nullable Entry next() {
    return backlog.poll();
  }

  private synchronized Gap takeUnrecorded() {
    Gap gap = unrecorded;
    unrecorded = Gap.NONE;
    return gap;
  }

  /** Logs the first loss, and then whenever the losses have doubled. */
  private synchronized void lose(Gap more, String why) {
    long before = total.lost() + total.textless();
    total = total.plus(more);
    unrecorded = unrecorded.plus(more);
    if (Long.highestOneBit(total.lost() + total.textless()) > before) {
      LOG.warn("The traces in {} have gaps ({}): {}", folder, total.describe(), why);
    }
  }
}
