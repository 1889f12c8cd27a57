package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree.Node;
import org.jspecify.annotations.Nullable;

/**
 * A node with what a tracer needs to place it. The ids are negative where there is no such step.
 *
 * @param previous the turn before a turn, or the failed attempt before a retry or a repair
 * @param callId the id that the model gave this tool call, if it gave one
 * @param workflow whether this request or agent is a workflow
 * @param symptom how this tool call failed, if it did
 */
public record RecordedStep(
    Node node,
    int parent,
    int previous,
    @Nullable String callId,
    boolean workflow,
    ReplayFacts.@Nullable Symptom symptom) {}
