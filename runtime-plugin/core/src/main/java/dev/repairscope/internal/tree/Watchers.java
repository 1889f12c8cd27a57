package dev.repairscope.internal.tree;

import dev.repairscope.RepairListener;
import dev.repairscope.internal.failure.Masker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The watchers of one run. What they throw is logged and changes nothing. Thread-safe. */
public final class Watchers {
  private final List<StepWatcher.Source> sources = new ArrayList<>(0);
  private volatile List<StepWatcher> watchers = List.of();

  /** Gives each new source among these listeners a watcher, and returns all watchers. */
  public synchronized List<StepWatcher> add(List<RepairListener> listeners, Masker masker) {
    for (RepairListener listener : listeners) {
      if (listener instanceof ListenerGroup group) {
        guarded(() -> add(group.members(), masker));
      } else if (listener instanceof StepWatcher.Source source && !sources.contains(source)) {
        sources.add(source);
        guarded(
            () ->
                watchers =
                    Stream.concat(watchers.stream(), Stream.of(source.watch(masker))).toList());
      }
    }
    return watchers;
  }

  void began(TreeNode step) {
    if (!watchers.isEmpty()) {
      tell(watcher -> watcher.began(step.toNode(0), step.parent, step.previous));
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
}
