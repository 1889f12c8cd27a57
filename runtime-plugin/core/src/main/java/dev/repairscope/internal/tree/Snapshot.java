package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunReport;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A run's steps and events at one moment. Thread-safe. */
public final class Snapshot {
  private final CallingTree outline;
  private final Supplier<CallingTree> tree;
  private final List<RecordedStep> steps;
  private final List<EventLog.Entry> log;
  private final Redaction redaction;
  private final ReplayFacts facts;
  private final Set<StepWatcher.Source> told;

  Snapshot(
      CallingTree outline,
      List<RecordedStep> steps,
      List<EventLog.Entry> log,
      Redaction redaction,
      ReplayFacts facts,
      List<StepWatcher.Source> told) {
    this.outline = outline;
    this.tree = new Lazy<>(() -> withDataFlow(outline));
    this.steps = steps;
    this.log = log;
    this.redaction = redaction;
    this.facts = facts;
    this.told = new CopyOnWriteArraySet<>(told);
  }

  /** The whole tree. The first call works out its data flow, which is the costly part. */
  public CallingTree tree() {
    return tree.get();
  }

  public List<RepairEvent> events() {
    return log.stream().map(EventLog.Entry::event).toList();
  }

  /** The tree without its data flow. */
  CallingTree outline() {
    return outline;
  }

  Redaction redaction() {
    return redaction;
  }

  ReplayFacts facts() {
    return facts;
  }

  List<RecordedStep> steps() {
    return steps;
  }

  long bytes() {
    return Sizes.of(outline) + log.stream().mapToLong(EventLog.Entry::bytes).sum();
  }

  /** Tells a source that has not heard this run all that happened in it, at the recorded times. */
  void replay(StepWatcher.Source source, RunReport report) {
    if (!told.add(source)) {
      return;
    }
    AtomicLong millis = new AtomicLong();
    StepWatcher watcher = source.watch(redaction, () -> Instant.ofEpochMilli(millis.get()));
    Deque<EventLog.Entry> untold = new ArrayDeque<>(log);
    IntConsumer tellEventsBefore =
        id -> {
          while (!untold.isEmpty() && untold.getFirst().nextStep() <= id) {
            millis.set(untold.getFirst().millis());
            watcher.onEvent(untold.removeFirst().event());
          }
        };
    Consumer<Node> end =
        node -> {
          if (node.status() != Status.RUNNING) {
            millis.set(node.startMillis() + node.durationMillis());
            watcher.ended(node);
          }
        };
    // A nested agent must outlast the steps within it.
    Deque<Node> agents = new ArrayDeque<>();
    for (RecordedStep step : steps) {
      tellEventsBefore.accept(step.node().id());
      millis.set(step.node().startMillis());
      watcher.began(step);
      if (step.node().type() == NodeType.AGENT) {
        agents.push(step.node());
      } else {
        end.accept(step.node());
      }
    }
    tellEventsBefore.accept(Integer.MAX_VALUE);
    agents.forEach(end);
    millis.set(
        LongStream.concat(
                outline.nodes().stream()
                    .mapToLong(node -> node.startMillis() + node.durationMillis()),
                log.stream().mapToLong(EventLog.Entry::millis))
            .max()
            .orElse(0));
    watcher.onRun(report);
  }

  static CallingTree withDataFlow(CallingTree outline) {
    List<Edge> flow = DataFlow.edges(outline.nodes());
    return new CallingTree(
        outline.nodes(), Stream.concat(outline.edges().stream(), flow.stream()).toList());
  }
}
