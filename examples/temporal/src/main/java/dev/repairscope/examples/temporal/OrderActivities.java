package dev.repairscope.examples.temporal;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.repairscope.Ledger;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.examples.temporal.Fulfilment.Way;
import dev.repairscope.testing.ScriptedModel;
import dev.repairscope.workflow.Workflow;
import dev.repairscope.workflow.Workflows;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityInfo;
import java.util.Map;
import java.util.Objects;

/** Temporal runs an activity again from its start. The ledger tells the retry what has happened. */
final class OrderActivities implements Fulfilment.Activities {
  private static final Workflow ORDER =
      Workflow.parse(
          """
          inputs: {orderId: string}
          steps:
            - {call: charge, args: {orderId: '${input.orderId}'}}
            - {call: ship, args: {orderId: '${input.orderId}'}}
          answer: Order ${input.orderId} is on its way.
          """);

  interface Clerk {
    String handle(@MemoryId String id, @UserMessage String request);
  }

  private final Shop shop;
  private final RepairScope scope;

  OrderActivities(Shop shop, Ledger ledger) {
    this.shop = shop;
    this.scope =
        RepairScope.builder()
            .policy(Policy.fromClasspath("repairscope.yaml"))
            .ledger(ledger)
            .build();
  }

  @Override
  public String chargeAndShip(String orderId, Way way) {
    // This id is the same for every attempt at one activity, and for nothing else.
    ActivityInfo activity = Activity.getExecutionContext().getInfo();
    String id = activity.getWorkflowRunId() + "/" + activity.getActivityId();
    String goal = "Charge and ship order " + orderId;

    if (way == Way.WORKFLOW) {
      // A run that did not complete has no answer. It throws, so Temporal tries again.
      return Workflows.builder(scope)
          .tools(shop)
          .build()
          .run(goal, ORDER, Map.of("orderId", orderId), id)
          .answer();
    }
    return (way == Way.AGENT ? scope.aiServices(Clerk.class) : AiServices.builder(Clerk.class))
        .chatModel(modelFor(orderId))
        .chatMemoryProvider(memoryId -> MessageWindowChatMemory.withMaxMessages(20))
        .tools(shop)
        .build()
        .handle(id, goal);
  }

  /**
   * A scripted model that gives up at an error. Like a real one, it knows nothing of earlier
   * attempts.
   */
  private static ChatModel modelFor(String orderId) {
    String arguments = "{`orderId`:`" + orderId + "`}";
    ScriptedModel model = new ScriptedModel();
    return model
        .calls("charge", arguments)
        .replies(
            request -> unlessFailed(request, model.withIds(ScriptedModel.call("ship", arguments))))
        .replies(
            request ->
                unlessFailed(request, AiMessage.from("Order " + orderId + " is on its way.")));
  }

  private static AiMessage unlessFailed(ChatRequest request, AiMessage reply) {
    ToolExecutionResultMessage result =
        (ToolExecutionResultMessage) request.messages().get(request.messages().size() - 1);
    if (Objects.equals(result.isError(), true)) {
      throw new IllegalStateException(result.text());
    }
    return reply;
  }
}
