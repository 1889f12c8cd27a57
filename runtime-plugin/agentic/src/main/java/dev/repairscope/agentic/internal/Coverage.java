package dev.repairscope.agentic.internal;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.repairscope.RepairScope;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.Team;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scope's claim on AI services that other code builds: on those built {@link #during} some work,
 * or once it is installed on all the rest. Thread-safe.
 */
public final class Coverage implements AutoCloseable {
  private static final String AGENTIC_SCOPE = "dev.langchain4j.agentic.scope.DefaultAgenticScope";

  /** LangChain4j keeps one for the whole JVM, so it can belong to no scope. It has no tools. */
  private static final String SUMMARIZER =
      "dev.langchain4j.agentic.internal.Context$ContextSummarizer";

  private static final ThreadLocal<@Nullable Building> BUILDING = new ThreadLocal<>();
  private static final AtomicReference<@Nullable Coverage> INSTALLED = new AtomicReference<>();
  private static final Deque<Coverage> NEWEST_FIRST = new ConcurrentLinkedDeque<>();

  private final Supplier<RepairScope> scope;
  private final Set<Class<?>> built = ConcurrentHashMap.newKeySet();

  private record Building(Coverage coverage, Consumer<AiServiceContext> onCovered) {}

  private Coverage(Supplier<RepairScope> scope) {
    this.scope = scope;
  }

  /** The scope is not asked for until a service is built. */
  public static Coverage open(Supplier<RepairScope> scope) {
    ContextHook.requireSoleHook();
    Coverage coverage = new Coverage(scope);
    NEWEST_FIRST.addFirst(coverage);
    return coverage;
  }

  public static Coverage install(RepairScope scope) {
    Coverage coverage = open(() -> scope);
    if (!INSTALLED.compareAndSet(null, coverage)) {
      coverage.close();
      throw new IllegalStateException(
          "A scope is installed already. Close its installation before you install another.");
    }
    return coverage;
  }

  /** Covers the services that the work builds on this thread, and hands over their contexts. */
  public <T> T during(Supplier<T> work, Consumer<AiServiceContext> onCovered) {
    Building outer = BUILDING.get();
    BUILDING.set(new Building(this, onCovered));
    try {
      return work.get();
    } finally {
      BUILDING.set(outer);
    }
  }

  @Override
  public void close() {
    INSTALLED.compareAndSet(this, null);
    NEWEST_FIRST.remove(this);
  }

  Core core() {
    return Core.of(scope.get());
  }

  static Optional<Coverage> current() {
    Building building = BUILDING.get();
    return Optional.ofNullable(building != null ? building.coverage : INSTALLED.get());
  }

  static Optional<AiServiceContext> contextFor(Class<?> type) {
    if (type.getName().equals(SUMMARIZER)) {
      return Optional.empty();
    }
    Building building = BUILDING.get();
    if (building == null) {
      return ofRebuilt(type).or(Coverage::current).map(coverage -> coverage.cover(type));
    }
    AiServiceContext context = building.coverage.cover(type);
    building.onCovered.accept(context);
    return Optional.of(context);
  }

  private AiServiceContext cover(Class<?> type) {
    built.add(type);
    return core().cover(type, new Member());
  }

  /**
   * A running workflow builds its planner, and each agent that reads its context, anew. On the
   * threads of a parallel step, only the agent's type tells whose it is.
   */
  private static Optional<Coverage> ofRebuilt(Class<?> type) {
    return WorkflowRun.coverageOnThisThread()
        .or(() -> NEWEST_FIRST.stream().filter(open -> open.built.contains(type)).findFirst())
        .filter(coverage -> isWorkflowBuilding());
  }

  private static boolean isWorkflowBuilding() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(AGENTIC_SCOPE)));
  }

  /** A class, as a lambda that captures nothing would be one instance for all agents. */
  private static final class Member implements Team {
    @Override
    public Optional<Membership> join(InvocationContext context) {
      return WorkflowRun.join(context);
    }
  }
}
