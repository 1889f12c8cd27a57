package dev.repairscope.workflow.internal.interpret;

import dev.repairscope.workflow.WorkflowResult;

/** How a run ended, with its answer or the reason that it has none. */
public record Ending(WorkflowResult.Status status, String text) {}
