package dev.repairscope.benchmarks.compare;

import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.benchmarks.models.Meter;
import dev.repairscope.benchmarks.models.PromptTooLongException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One run in one arm: the games to play, and the models and the log that it must use. */
record Trial(Chain chain, Meter agentModel, Meter repairModel, RepairLog repairs) {
  /** Leaves room for the calls that an outage keeps from the game. */
  private static final int ROUNDS_PER_STEP = 2;

  /** Finishes the builder as a careful user would, so that no error ends the run, and plays. */
  void play(AiServices<Agent> builder, Object... tools) {
    Agent agent =
        builder
            .chatModel(agentModel)
            .tools(
                Stream.concat(
                        Stream.of(tools), chain.length() > 1 ? Stream.of(chain) : Stream.empty())
                    .toList())
            .maxToolCallingRoundTrips(ROUNDS_PER_STEP * chain.maxSteps() * chain.length())
            .toolExecutionErrorHandler((error, call) -> tell(error))
            .toolArgumentsErrorHandler((error, call) -> tell(error))
            .hallucinatedToolNameStrategy(
                call -> ToolExecutionResultMessage.from(call, "There is no tool " + call.name()))
            .build();
    try {
      String answer = agent.play(chain.current().introduction());
      chain.current().note("the agent ends with: " + answer);
    } catch (PromptTooLongException e) {
      chain.current().note(String.valueOf(e.getMessage()));
    } catch (RuntimeException e) {
      // LangChain4j has no type for its round limit, which only loses the games that are left.
      if (!String.valueOf(e.getMessage()).contains("maxToolCallingRoundTrips")) {
        throw e;
      }
    }
  }

  RunResult result() {
    return new RunResult(
        chain.tally(), agentModel.usage(), repairModel.usage(), repairs.counts(), chain.traces());
  }

  private static ToolErrorHandlerResult tell(Throwable error) {
    return ToolErrorHandlerResult.text(String.valueOf(error.getMessage()));
  }

  /** A scope whose back-off takes no time. */
  RepairScope scope(Policy policy) {
    return RepairScope.builder()
        .policy(policy)
        .repairModel(repairModel)
        .listener(repairs)
        .sleeper(wait -> CompletableFuture.completedFuture(null))
        .build();
  }
}
