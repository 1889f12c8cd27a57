package dev.repairscope.benchmarks.repairs;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.repairscope.Effect;
import dev.repairscope.ToolCall;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A failed call and all that came before it.
 *
 * @param task the same for all logs of one game or task, so that they fall in the same half
 * @param earlierTurns the conversation before the user's last request
 * @param steps the calls since that request, of which the last is the failed one
 * @param effects of the tools that are not writes
 * @param recovery the calls with which the logged agent then mended it; none if the log does not
 *     say
 * @param stage makes the surroundings as they were just before the failed call
 */
record LoggedFailure(
    String source,
    String id,
    String task,
    List<ChatMessage> earlierTurns,
    String request,
    List<Exchange> steps,
    List<ToolSpecification> tools,
    Map<String, Effect> effects,
    Set<String> mayCall,
    List<Exchange> recovery,
    Supplier<Stage> stage) {

  ToolCall call() {
    return steps.get(steps.size() - 1).call();
  }

  Effect effectOf(String tool) {
    return effects.getOrDefault(tool, Effect.WRITE);
  }

  boolean hasKnownFix() {
    Stage fresh = stage.get();
    fresh.tryKnownFix();
    return fresh.verdict().equals(Optional.of(Verdict.REPAIRED));
  }

  /** How many calls the agent had made before the failed one. */
  long history() {
    return steps.size()
        - 1L
        + earlierTurns.stream().filter(ToolExecutionResultMessage.class::isInstance).count();
  }

  LoggedFailure after(List<ChatMessage> otherTurns) {
    return new LoggedFailure(
        source, id, task, otherTurns, request, steps, tools, effects, mayCall, recovery, stage);
  }
}
