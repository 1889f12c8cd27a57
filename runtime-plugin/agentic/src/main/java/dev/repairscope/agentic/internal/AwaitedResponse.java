package dev.repairscope.agentic.internal;

import dev.langchain4j.agentic.internal.DeferredResponse;
import dev.langchain4j.agentic.internal.DelayedResponse;
import dev.langchain4j.agentic.scope.AgenticScope;
import dev.repairscope.RunReport.Outcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Stands for an asynchronous agent's response in a workflow's state. LangChain4j waits for those
 * only after it has told its listeners that the workflow is over. A listener that waited would hold
 * up the others, so the run ends when LangChain4j's own wait does.
 */
record AwaitedResponse(
    DelayedResponse<?> response, List<DelayedResponse<?>> all, WorkflowRun run, Outcome outcome)
    implements DelayedResponse<Object> {

  /** Ends the run now, or once the last response has been read. It never blocks. */
  static void endAfterAll(AgenticScope scope, WorkflowRun run, Outcome outcome) {
    Map<String, DelayedResponse<?>> delayed = new HashMap<>();
    scope
        .state()
        .forEach(
            (key, value) -> {
              if (value instanceof DelayedResponse<?> response) {
                delayed.put(key, response);
              }
            });
    List<DelayedResponse<?>> all = List.copyOf(delayed.values());
    // A person's answer may never come or may be withdrawn, and then the others are never read.
    boolean awaitsPerson = all.stream().anyMatch(DeferredResponse.class::isInstance);
    boolean replaced = false;
    if (!awaitsPerson) {
      for (Map.Entry<String, DelayedResponse<?>> entry : delayed.entrySet()) {
        replaced |=
            scope
                .state()
                .replace(
                    entry.getKey(),
                    entry.getValue(),
                    new AwaitedResponse(entry.getValue(), all, run, outcome));
      }
    }
    if (!replaced) {
      run.returned(outcome);
    }
  }

  @Override
  public boolean isDone() {
    return response.isDone();
  }

  @Override
  public Object blockingGet() {
    try {
      Object value = response.blockingGet();
      if (all.stream().allMatch(DelayedResponse::isDone)) {
        run.returned(all.stream().anyMatch(AwaitedResponse::hasFailed) ? Outcome.FAILED : outcome);
      }
      return value;
    } catch (RuntimeException | Error failure) {
      run.returned(Outcome.FAILED);
      throw failure;
    }
  }

  @Override
  public String toString() {
    return response.toString();
  }

  private static boolean hasFailed(DelayedResponse<?> done) {
    try {
      done.blockingGet();
      return false;
    } catch (RuntimeException | Error thrownToItsOwnReader) {
      return true;
    }
  }
}
