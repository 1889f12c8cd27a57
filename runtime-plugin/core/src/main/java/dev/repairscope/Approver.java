package dev.repairscope;

import org.jspecify.annotations.Nullable;

/**
 * The application's say over a call. It is asked before a repair makes a call under {@code
 * approval: true}, before the agent's own call under {@code approval: always}, and before the agent
 * resends a write whose outcome is unknown.
 *
 * <p>It may block, and must be thread-safe. An exception counts as a refusal.
 */
@FunctionalInterface
public interface Approver {
  /** Whether the call may run. */
  boolean approve(Request request);

  /**
   * A call that waits for approval.
   *
   * @param requested what the agent asked for
   * @param proposed what would run
   * @param reason why approval is needed, in words for a person
   * @param memoryId the conversation's id, if it has one
   */
  record Request(ToolCall requested, ToolCall proposed, String reason, @Nullable Object memoryId) {}
}
