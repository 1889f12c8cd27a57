package dev.repairscope.internal.engine;

import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RunFailedException;
import dev.repairscope.RunReport;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.effect.WriteHistory;
import dev.repairscope.internal.effect.WriteLog;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.policy.Budget;
import dev.repairscope.internal.tree.RecordedReport;
import dev.repairscope.internal.tree.Snapshot;
import dev.repairscope.internal.tree.StepWatcher;
import dev.repairscope.internal.tree.TreeRecorder;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call of an AI service method, shared by the agents nested under it. Thread-safe. */
public final class Run {
  private static final Logger LOG = LoggerFactory.getLogger(Run.class);

  private final String id;
  private final @Nullable String conversationId;
  private final TreeRecorder tree;
  private final RepairBudget budget;
  private final WrittenResources written = new WrittenResources();
  private final WriteLog writes = new WriteLog();

  private volatile List<RepairListener> listeners;
  private volatile @Nullable Outcome outcome;
  private @Nullable Map<Object, List<FinishedWrites>> failedInvocations;
  private final List<Runnable> ifAbandoned = new ArrayList<>(0);
  private Tokens agentTokens = TokenSums.NONE;
  private int toolCalls;

  Run(
      String id,
      Budget limits,
      Clock clock,
      List<RepairListener> listeners,
      @Nullable String conversationId) {
    this.conversationId = conversationId;
    this.id = id;
    this.tree = new TreeRecorder(clock::millis);
    tree.facts().belongsTo(conversationId);
    this.budget = new RepairBudget(limits);
    this.listeners = listeners;
  }

  public String id() {
    return id;
  }

  public TreeRecorder tree() {
    return tree;
  }

  WrittenResources written() {
    return written;
  }

  public RepairBudget budget() {
    return budget;
  }

  public WriteHistory writes() {
    return writes;
  }

  public @Nullable String conversationId() {
    return conversationId;
  }

  WriteLog writeLog() {
    return writes;
  }

  synchronized List<FinishedWrites> failedInvocations(Object agent) {
    if (failedInvocations == null) {
      failedInvocations = new HashMap<>();
    }
    return failedInvocations.computeIfAbsent(agent, unused -> new CopyOnWriteArrayList<>());
  }

  /** Whether nobody waits for this run's calls any more, so that repairing them would be waste. */
  public boolean isAbandoned() {
    Outcome ended = outcome;
    return ended == Outcome.FAILED || ended == Outcome.CANCELLED;
  }

  /** Has the task run if this run ends, or has ended, without an answer. */
  synchronized void ifAbandoned(Runnable task) {
    if (isAbandoned()) {
      task.run();
    } else {
      ifAbandoned.add(task);
    }
  }

  /** Lets the listeners of a nested agent's scope hear the rest of the run. */
  public synchronized void addListeners(List<RepairListener> more) {
    listeners = Stream.concat(listeners.stream(), more.stream()).distinct().toList();
  }

  /** Starts a watcher for each of these listeners that is a {@link StepWatcher.Source}. */
  public void watch(List<RepairListener> candidates, Masker masker) {
    List<StepWatcher> watchers = tree.watch(candidates, masker);
    if (!watchers.isEmpty()) {
      addListeners(List.copyOf(watchers));
    }
  }

  public synchronized void countToolCall() {
    toolCalls++;
  }

  public synchronized void countAgentTokens(Tokens tokens) {
    agentTokens = TokenSums.of(agentTokens, tokens);
  }

  public void emit(RepairEvent event) {
    RepairEvent masked = tree.record(event);
    tell(listener -> listener.onEvent(masked));
  }

  /** Ends the run and tells the listeners, once. */
  public void finish(Outcome ending) {
    synchronized (this) {
      if (outcome != null) {
        return;
      }
      outcome = ending;
      if (isAbandoned()) {
        ifAbandoned.forEach(Runnable::run);
      }
    }
    if (!listeners.isEmpty()) {
      RunReport report = report(ending);
      tell(listener -> listener.onRun(report));
    }
  }

  public synchronized RunReport report(Outcome ending) {
    return new Report(
        id,
        ending,
        toolCalls,
        budget.calls(),
        agentTokens,
        budget.tokens(),
        writes.thatEnded(WriteState.UNKNOWN),
        tree.snapshot());
  }

  /** An exception with which to end the run. */
  public RunFailedException failure(
      RunFailedException.Reason reason, String message, @Nullable Throwable cause) {
    return new RunFailedException(reason, message, cause, report(Outcome.FAILED));
  }

  private void tell(Consumer<RepairListener> news) {
    for (RepairListener listener : listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException | Error e) {
        LOG.warn("The listener {} failed; the run goes on", listener.getClass().getName(), e);
      }
    }
  }

  private record Report(
      String id,
      Outcome outcome,
      int toolCalls,
      int repairCalls,
      Tokens agentTokens,
      Tokens repairTokens,
      List<ToolCall> unknownOutcomes,
      Snapshot snapshot)
      implements RecordedReport {

    @Override
    public String toString() {
      return String.format(
          Locale.ROOT,
          "Run %s %s: %d tool calls, %d repaired, %d agent tokens, %d repair calls, %d repair tokens",
          id,
          outcome,
          toolCalls,
          events().stream().filter(RepairEvent.Repaired.class::isInstance).count(),
          agentTokens.total(),
          repairCalls,
          repairTokens.total());
    }
  }
}
