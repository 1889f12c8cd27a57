package dev.repairscope.internal.tree;

import dev.repairscope.RepairListener;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** The watchers of one run. What they throw is logged and changes nothing. Thread-safe. */
public final class Watchers {
  private final CopyOnWriteArrayList<StepWatcher.Source> sources = new CopyOnWriteArrayList<>();
  private final List<StepWatcher> watchers = new CopyOnWriteArrayList<>();

  /** Gives each new source among these listeners a watcher, and returns all watchers. */
  List<StepWatcher> add(List<RepairListener> listeners, Redaction redaction) {
    for (RepairListener listener : listeners) {
      if (listener instanceof ListenerGroup group) {
        guarded(() -> add(group.members(), redaction));
      } else if (listener instanceof StepWatcher.Source source && sources.addIfAbsent(source)) {
        guarded(() -> watchers.add(source.watch(redaction, steadyTime())));
      }
    }
    return List.copyOf(watchers);
  }

  List<StepWatcher.Source> sources() {
    return List.copyOf(sources);
  }

  void began(TreeNode step) {
    if (!watchers.isEmpty()) {
      tell(watcher -> watcher.began(step.recorded()));
    }
  }

  void ended(TreeNode step) {
    if (!watchers.isEmpty()) {
      tell(watcher -> watcher.ended(step.toNode(0)));
    }
  }

  /** Does the work of a step on this thread, and tells the watchers of that. */
  public <T> T during(TreeNode step, Supplier<T> work) {
    if (watchers.isEmpty()) {
      return work.get();
    }
    List<Runnable> exits = new ArrayList<>();
    tell(watcher -> exits.add(0, watcher.enter(step.id)));
    try {
      return work.get();
    } finally {
      exits.forEach(Watchers::guarded);
    }
  }

  private void tell(Consumer<StepWatcher> news) {
    watchers.forEach(watcher -> guarded(() -> news.accept(watcher)));
  }

  private static void guarded(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException | Error e) {
      LoggerFactory.getLogger(Watchers.class).warn("A tracer failed; the run goes on", e);
    }
  }

  /** The time of day, which a change of the system's clock does not move within a run. */
  private static InstantSource steadyTime() {
    Instant start = Instant.now();
    long nanos = System.nanoTime();
    return () -> start.plusNanos(System.nanoTime() - nanos);
  }
}
