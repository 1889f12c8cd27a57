package dev.repairscope.agentic;

import dev.langchain4j.agentic.observability.AgentListener;
import dev.repairscope.RepairScope;
import dev.repairscope.agentic.internal.Coverage;
import dev.repairscope.agentic.internal.WorkflowListener;
import java.util.Objects;

/**
 * Covers the agents of langchain4j-agentic, whose builders leave no room for {@link
 * RepairScope#aiServices}. Thread-safe.
 *
 * <pre>{@code
 * AgenticRepair.install(scope);
 * Trip trip = AgenticServices.sequenceBuilder(Trip.class)
 *     .subAgents(flights(), hotels())
 *     .listener(AgenticRepair.oneRun())
 *     .build();
 * }</pre>
 */
public final class AgenticRepair {
  private AgenticRepair() {}

  /**
   * Covers every agent and AI service that this JVM builds from now on, except those given another
   * scope by {@link RepairScope#aiServices} or by the Spring Boot starter.
   *
   * @throws IllegalStateException if a scope is installed already, or another library holds
   *     LangChain4j's one hook for this
   */
  public static Installation install(RepairScope scope) {
    Objects.requireNonNull(scope, "scope");
    return Coverage.install(scope)::close;
  }

  /**
   * A listener for the outermost workflow. It makes each call of the workflow one run, with one
   * tree, one budget and one report. Without it, each call of a sub-agent is a run.
   *
   * @throws IllegalStateException if no scope covers what this thread builds
   */
  public static AgentListener oneRun() {
    return WorkflowListener.forCurrentCoverage();
  }

  /** An installed scope. An application with one scope need never close it. */
  public interface Installation extends AutoCloseable {
    /** Stops covering new agents. Those built meanwhile stay covered. */
    @Override
    void close();
  }
}
