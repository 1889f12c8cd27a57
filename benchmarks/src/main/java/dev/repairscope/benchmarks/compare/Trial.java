package dev.repairscope.benchmarks.compare;

import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import java.util.List;

/** One run in one arm: the games to play, and the models and the log that it must use. */
record Trial(Chain chain, Meter agentModel, Meter repairModel, RepairLog repairs) {
  /** Leaves room for the calls that an outage keeps from the game. */
  private static final int ROUNDS_PER_TASK = 2 * Episode.MAX_STEPS;

  /** Finishes the builder as a careful user would, so that no error ends the run, and plays. */
  void play(AiServices<Agent> builder, Household household) {
    Agent agent =
        builder
            .chatModel(agentModel)
            .tools(chain.length() > 1 ? List.of(household, chain) : List.<Object>of(household))
            .maxToolCallingRoundTrips(ROUNDS_PER_TASK * chain.length())
            .toolExecutionErrorHandler((error, call) -> tell(error))
            .toolArgumentsErrorHandler((error, call) -> tell(error))
            .hallucinatedToolNameStrategy(
                call -> ToolExecutionResultMessage.from(call, "There is no tool " + call.name()))
            .build();
    try {
      agent.play(chain.current().introduction());
    } catch (RuntimeException e) {
      // LangChain4j has no type for its round limit, which only loses the games that are left.
      if (!String.valueOf(e.getMessage()).contains("maxToolCallingRoundTrips")) {
        throw e;
      }
    }
  }

  RunResult result() {
    return new RunResult(chain.tally(), agentModel.usage(), repairModel.usage(), repairs.counts());
  }

  private static ToolErrorHandlerResult tell(Throwable error) {
    return ToolErrorHandlerResult.text(String.valueOf(error.getMessage()));
  }
}
