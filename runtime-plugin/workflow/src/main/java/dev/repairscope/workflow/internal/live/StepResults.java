package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.engine.Attempt;
import dev.repairscope.internal.engine.PlannedCall;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.langchain4j.AnsweredCall;
import dev.repairscope.internal.langchain4j.Results;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.resume.Checkpoint.Form;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Turns what the engine answers into what the steps see. */
final class StepResults {
  private StepResults() {}

  /** A step's result, in a form that can be stored. */
  record Result(Form form, String text) {
    Outcome outcome(int node, List<Outcome.Executed> executions) {
      Optional<JsonNode> json = form == Form.JSON ? Values.parse(text) : Optional.empty();
      return new Outcome(
          json.orElseGet(() -> TextNode.valueOf(text)),
          null,
          node,
          executions,
          form == Form.TEXT,
          null);
    }
  }

  /** The result of a call that has succeeded, now or before. */
  static Result of(PlannedCall planned) {
    ToolExecutionResult result = AnsweredCall.resultOf(planned.answer());
    String text = Results.text(result.resultContents());
    if (!planned.answer().kind().succeeded() && planned.firstResult().isEmpty()) {
      return new Result(Form.LOST, text);
    }
    // A method that returns the string "12" has returned no number, while an executor that gives
    // only text may mean one.
    boolean json =
        result.result() != null
            ? !(result.result() instanceof String)
            : Values.parse(text)
                .filter(value -> value.isValueNode() && Values.text(value).equals(text))
                .isPresent();
    return new Result(json ? Form.JSON : Form.TEXT, text);
  }

  /** All that reached a tool for this call, with retries and remedies. */
  static List<Outcome.Executed> executions(PlannedCall planned) {
    return planned.attempts().stream()
        .filter(attempt -> attempt.call().fits())
        .filter(
            attempt ->
                attempt instanceof Attempt.Failed failed
                    ? failed.failure().progress() != Failure.Progress.BREAKER_OPEN
                    : !(((Attempt.Succeeded) attempt).result() instanceof Attempt.Verified))
        .map(
            attempt ->
                new Outcome.Executed(
                    attempt.call().asToolCall(),
                    attempt instanceof Attempt.Failed,
                    attempt instanceof Attempt.Failed failed
                        ? failed.failure().text()
                        : attempt.text()))
        .toList();
  }

  /** Whether the steps after the next one read its result, with or without the answer. */
  static boolean isNeeded(State state, boolean withAnswer) {
    return state.unfinished().stream()
        .skip(1)
        .filter(step -> withAnswer || !(step.action() instanceof Action.Conclude))
        .anyMatch(step -> !Collections.disjoint(step.reads(), state.next().outputs()));
  }
}
