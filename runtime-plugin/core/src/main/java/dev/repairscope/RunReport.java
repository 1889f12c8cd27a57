package dev.repairscope;

import java.util.List;

/**
 * What happened in a run: one call of an AI service method, with the agents nested under it.
 * Immutable. RepairScope implements it, and may add methods.
 */
public interface RunReport {
  /** Unique to the run. Its events carry the same id. */
  String id();

  /** How the run ended. */
  Outcome outcome();

  /** The tool calls that agents asked for. Attempts and calls made by repairs are in the tree. */
  int toolCalls();

  /** The model calls made for repair, which {@code budget.repair-calls} caps. */
  int repairCalls();

  /** What the agents' own model calls cost, as far as the provider said. */
  Tokens agentTokens();

  /** What the model calls for repair cost; estimated where the provider did not say. */
  Tokens repairTokens();

  /** The writes that may or may not have taken effect. */
  List<ToolCall> unknownOutcomes();

  /** The decisions, in order. A very long run keeps the latest 10,000. */
  List<RepairEvent> events();

  /** The calling tree. Its data flow is worked out when this is first called. */
  CallingTree tree();

  /** How a run ended. */
  enum Outcome {
    COMPLETED,
    FAILED,
    CANCELLED,
    /** An agentic workflow waits for an answer. Resuming it starts another run. */
    SUSPENDED
  }
}
