package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.repairscope.CallingTree;
import dev.repairscope.Tokens;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Threads;
import dev.repairscope.internal.engine.TimeLimits;
import dev.repairscope.internal.failure.TimeLimitException;
import dev.repairscope.internal.langchain4j.Model;
import dev.repairscope.internal.langchain4j.Usage;
import dev.repairscope.workflow.WorkflowException;
import dev.repairscope.workflow.internal.interpret.Halt;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.plan.Action;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.Documents;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.StepReader;
import dev.repairscope.workflow.internal.plan.StepWriter;
import dev.repairscope.workflow.internal.plan.Validator;
import dev.repairscope.workflow.internal.plan.ValueType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * The model calls that are the agent's own work and no repair: the first plan and each question.
 */
public final class Planner {
  private final LiveRun live;
  private int asked;

  public Planner(LiveRun live) {
    this.live = live;
  }

  /** Has the model write a workflow. A faulty one goes back to it with its faults. */
  public Definition plan() {
    return draft(
        Prompts.plan(live),
        reply -> {
          Definition plan = StepReader.workflow(Documents.unfenced(reply), "plan");
          Validator.validate(plan.steps(), Set.of(Definition.INPUT), live.toolbox());
          plan.requireFit(MissingNode.getInstance());
          return plan;
        });
  }

  /** Enters a supplied workflow in the tree, as the turn that its calls and constants come from. */
  public void adopt(Definition workflow, JsonNode input) {
    List<Step> steps = workflow.steps();
    Validator.validate(steps, Set.of(Definition.INPUT), live.toolbox());
    workflow.requireFit(input);
    if (live.site().model().isEmpty()
        && steps.stream()
            .flatMap(Step::all)
            .anyMatch(step -> step.action() instanceof Action.Ask)) {
      throw new IllegalStateException("The workflow has an ask step, so it needs a chatModel");
    }
    Agent agent = live.agent();
    agent
        .run()
        .tree()
        .endTurn(
            agent.beginTurn(),
            true,
            ArgumentJson.write(StepWriter.workflow(steps)),
            TokenSums.NONE);
  }

  /** A fault of the model fails the step, so that the caller still learns what has run. */
  Outcome ask(String question, ValueType type) {
    if (asked++ == live.policy().maxAsks()) {
      throw new Halt(
          "the limit of " + live.policy().maxAsks() + " ask steps (workflow.max-asks) is reached");
    }
    try {
      JsonNode value =
          draft(
              Prompts.ask(live, question, type),
              reply ->
                  type.read(reply)
                      .orElseThrow(
                          () -> new WorkflowException("the reply is no JSON " + type, null)));
      return Outcome.of(value);
    } catch (Halt halt) {
      throw halt;
    } catch (RuntimeException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      return Outcome.failed(
          "The model did not answer: " + live.masked(String.valueOf(e.getMessage())));
    }
  }

  private <T> T draft(List<ChatMessage> first, Function<String, T> reader) {
    List<ChatMessage> prompt = first;
    for (int draft = 1; ; draft++) {
      ChatResponse response = chat(prompt);
      String reply = Objects.requireNonNullElse(response.aiMessage().text(), "");
      try {
        if (response.finishReason() == FinishReason.LENGTH) {
          throw new WorkflowException("the reply was cut off by the output limit", null);
        }
        return reader.apply(reply);
      } catch (WorkflowException fault) {
        if (draft == live.policy().drafts()) {
          throw new WorkflowException(
              "The model wrote nothing valid in "
                  + draft
                  + " drafts (workflow.drafts). The last fault: "
                  + fault.getMessage(),
              fault);
        }
        prompt = Prompts.again(first, reply, String.valueOf(fault.getMessage()));
      }
    }
  }

  private ChatResponse chat(List<ChatMessage> prompt) {
    live.requireTime();
    Model model =
        live.site()
            .model()
            .orElseThrow(() -> new IllegalStateException("To plan a workflow, set a chatModel"));
    Agent agent = live.agent();
    var turn = agent.beginTurn();
    ChatRequest request = ChatRequest.builder().messages(prompt).build();
    ChatResponse response =
        Threads.valueOf(
            new TimeLimits(live.site().host())
                .interrupting(live.timeLeft(), () -> model.chat(request), reply -> false)
                .exceptionally(
                    error -> {
                      agent.run().tree().end(turn, CallingTree.Status.FAILED, "", TokenSums.NONE);
                      throw Threads.unwrap(error) instanceof TimeLimitException
                          ? live.outOfTime()
                          : Threads.unchecked(error);
                    }));
    Tokens tokens = Usage.reported(response);
    agent.run().countAgentTokens(tokens);
    agent
        .run()
        .tree()
        .endTurn(turn, true, Objects.requireNonNullElse(response.aiMessage().text(), ""), tokens);
    return response;
  }
}
