package dev.repairscope.agentic.internal;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.LangChain4jManaged;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.RunningCall;
import dev.repairscope.internal.langchain4j.Team;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One call of an agentic workflow, as a run that its sub-agents join. It ends when the workflow has
 * returned and its last agent has ended, which for a stream is later. Thread-safe.
 */
final class WorkflowRun {
  /** Weak, because a workflow does not tell its listeners of every way in which it can end. */
  private static final ThreadLocal<@Nullable WeakReference<WorkflowRun>> ON_THREAD =
      new ThreadLocal<>();

  private final Coverage coverage;
  private final String workflowId;
  private final @Nullable WorkflowRun enclosing = onThisThread().orElse(null);
  private final @Nullable Agent root;
  private final RunningCall caller;
  private final Set<Object> members = new HashSet<>();
  private @Nullable Outcome outcome;

  /** A workflow that is called inside a tool belongs to that tool's run. */
  WorkflowRun(Coverage coverage, String workflowId, String name, String request) {
    this.coverage = coverage;
    this.workflowId = workflowId;
    RunningCall tool = RunningCall.current().orElse(null);
    if (tool != null) {
      root = null;
      caller = tool;
    } else {
      root =
          coverage
              .core()
              .startWorkflow(UUID.randomUUID().toString(), name, Conversation.of(request));
      caller = new RunningCall(root.run(), root.latestTurn());
    }
  }

  /** Only a workflow manages parameters, so without one the optional library is never loaded. */
  static Optional<Team.Membership> join(InvocationContext context) {
    Map<Class<? extends LangChain4jManaged>, LangChain4jManaged> managed =
        context.managedParameters();
    return managed == null || managed.isEmpty()
        ? Optional.empty()
        : WorkflowListener.runAmong(managed.values()).flatMap(WorkflowRun::admit);
  }

  static Optional<Coverage> coverageOnThisThread() {
    return onThisThread().map(run -> run.coverage);
  }

  void beginOnThisThread() {
    ON_THREAD.set(new WeakReference<>(this));
  }

  boolean isOf(String workflow) {
    return workflowId.equals(workflow);
  }

  synchronized boolean hasReturned() {
    return outcome != null;
  }

  void returned(Outcome ending) {
    synchronized (this) {
      if (outcome == null) {
        outcome = ending;
      }
    }
    finishIfIdle();
  }

  private static Optional<WorkflowRun> onThisThread() {
    WeakReference<WorkflowRun> latest = ON_THREAD.get();
    WorkflowRun run = latest == null ? null : latest.get();
    while (run != null && run.hasReturned()) {
      run = run.enclosing;
    }
    return Optional.ofNullable(run);
  }

  private synchronized Optional<Team.Membership> admit() {
    if (outcome != null && members.isEmpty()) {
      return Optional.empty();
    }
    Object member = new Object();
    members.add(member);
    return Optional.of(new Team.Membership(caller, () -> leave(member)));
  }

  private void leave(Object member) {
    synchronized (this) {
      members.remove(member);
    }
    finishIfIdle();
  }

  private void finishIfIdle() {
    Outcome ending;
    synchronized (this) {
      ending = members.isEmpty() ? outcome : null;
    }
    if (ending != null && root != null) {
      root.finish(ending);
    }
  }
}
