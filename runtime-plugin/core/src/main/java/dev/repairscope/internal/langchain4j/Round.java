package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ReturnBehavior;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls of one reply as they ran, with their results as the agent or the caller gets them. */
final class Round {
  private final List<ToolExecutionRequest> requests;
  private final IdentityHashMap<ToolExecutionRequest, ToolExecutionResult> results;
  private boolean noResultToReturn;

  /** Where an exchange is missing or has ended the run, events get LangChain4j's own result. */
  Round(
      List<ToolExecutionRequest> sent,
      Map<ToolExecutionRequest, ToolExecutionResult> given,
      List<@Nullable Exchange> exchanges,
      ToolServiceContext tools) {
    requests = new ArrayList<>(sent.size());
    results = new IdentityHashMap<>(sent.size());
    List<ReturnBehavior> behaviors = new ArrayList<>(sent.size());
    for (int index = 0; index < sent.size(); index++) {
      AnsweredCall answer = answerOf(exchanges.get(index));
      ToolExecutionRequest request = answer == null ? sent.get(index) : answer.ran();
      requests.add(results.containsKey(request) ? request.toBuilder().build() : request);
      ToolExecutionResult own = given.get(sent.get(index));
      results.put(
          requests.get(index),
          answer == null || (answer.abort() != null && own != null) ? own : answer.notedResult());
      behaviors.add(tools.returnBehavior(request.name()));
      noResultToReturn |= answer == null || !answer.kind().succeeded();
    }
    if (ToolService.shouldReturnImmediately(noResultToReturn, behaviors)) {
      for (int index = 0; index < sent.size(); index++) {
        Exchange exchange = Objects.requireNonNull(exchanges.get(index));
        exchange.returnedImmediately();
        results.put(requests.get(index), Objects.requireNonNull(exchange.answer()).result());
      }
    }
  }

  List<ToolExecutionRequest> requests() {
    return requests;
  }

  @SuppressWarnings(
      "IdentityHashMapUsage") // two equal calls without ids each have their own result
  Map<ToolExecutionRequest, ToolExecutionResult> results() {
    return results;
  }

  /** Whether an error or a notice is among the results, and must not reach the caller as one. */
  boolean hasNoResultToReturn() {
    return noResultToReturn;
  }

  private static @Nullable AnsweredCall answerOf(@Nullable Exchange exchange) {
    return exchange == null ? null : exchange.answer();
  }
}
