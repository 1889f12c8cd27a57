package dev.repairscope.benchmarks.simulated;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a request says of the task in hand.
 *
 * @param introduction the text that set the task
 * @param steps the steps since, oldest first
 * @param failure the call to mend, if this is a request for repair; it is not among the steps
 * @param repairSteps how many of the steps, at the end, belong to this repair
 */
record Transcript(
    String introduction,
    List<ObservedCall> steps,
    @Nullable ObservedCall failure,
    int repairSteps) {}
