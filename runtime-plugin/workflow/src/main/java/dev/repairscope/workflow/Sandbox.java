package dev.repairscope.workflow;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.List;
import java.util.Map;

/**
 * A fresh copy of the world that a run began in, for an audit. Its writes must touch nothing real.
 */
public interface Sandbox {
  /** Objects whose {@code @Tool} methods stand in for the real ones, under the same names. */
  List<Object> tools();

  /** Stand-ins for tools that are no methods. */
  default Map<ToolSpecification, ToolExecutor> executors() {
    return Map.of();
  }

  /** Whether the goal has been reached in this copy. */
  boolean goalReached();

  /**
   * What an audit found of one revision.
   *
   * @param afterFailure false if a review made the revision
   */
  record Finding(boolean afterFailure, Verdict verdict, String reason) {}

  /** What the displaced workflow would have done. */
  enum Verdict {
    /** It would have reached the goal. */
    INTERRUPTED,
    /** It would not have. */
    NEEDED,
    /** The sandbox did not reproduce the run, or the workflow needs a model to go on. */
    UNDECIDED
  }
}
