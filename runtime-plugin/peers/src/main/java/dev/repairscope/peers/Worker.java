package dev.repairscope.peers;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.langchain4j.Results;
import dev.repairscope.internal.langchain4j.StandIn;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The three kinds of peer. A group gives calls to tools alone, and chats to the others. */
sealed interface Worker {
  Output work(Input input);

  record Model(ChatModel model) implements Worker {
    @Override
    public Output work(Input input) {
      return new Output.Reply(
          Objects.requireNonNull(
              model.chat(((Input.Chat) input).request()), "The model gave no response"));
    }
  }

  record Agent(UnaryOperator<String> agent) implements Worker {
    @Override
    public Output work(Input input) {
      String answer = Objects.requireNonNull(agent.apply(input.text()), "The agent gave no answer");
      return new Output.Reply(ChatResponse.builder().aiMessage(AiMessage.from(answer)).build());
    }
  }

  record Tool(ToolSpecification specification, ToolExecutor executor) implements Worker {
    @Override
    public Output work(Input input) {
      Input.Call call = (Input.Call) input;
      ToolExecutionRequest own = call.request().toBuilder().name(specification.name()).build();
      return new Output.Result(Results.settled(executor.executeWithContext(own, call.context())));
    }
  }

  /**
   * Makes a result that reports a failure a hard fault like any other, and keeps it for the caller.
   */
  final class ErrorResult extends RuntimeException {
    final transient ToolExecutionResult result;
    final transient StandIn.Fault fault;

    ErrorResult(ToolExecutionResult result, StandIn.Fault fault) {
      super(Results.text(result.resultContents()));
      this.result = result;
      this.fault = fault;
    }
  }
}
