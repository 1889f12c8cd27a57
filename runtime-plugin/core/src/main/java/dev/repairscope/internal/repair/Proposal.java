package dev.repairscope.internal.repair;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.repair.Allowance.Reply;
import dev.repairscope.internal.repair.Refusal.Reach;
import dev.repairscope.internal.tree.Step;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * A reply of the repair model, every call of which is within its permission.
 *
 * @param message the reply with its calls as they will run, for the repair's own conversation
 */
record Proposal(AiMessage message, List<Call> calls, Step step) {
  private static final int MAX_CALLS = 32;

  /** Asks the model, and refuses the whole reply if any part of it is forbidden. */
  static CompletableFuture<Proposal> ask(
      Repair repair, Tier tier, List<ChatMessage> messages, List<Tool> offered) {
    ChatRequest request =
        ChatRequest.builder()
            .messages(List.copyOf(messages))
            .toolSpecifications(offered.stream().map(Tool::specification).toList())
            .build();

    return repair
        .allowance()
        .ask(request)
        .thenApply(
            reply -> {
              TreeRecorder tree = repair.site().run().tree();
              Step step =
                  tree.begin(
                      NodeType.REPAIR, tier.name(), "", repair.parent(), repair.latest().step());
              Status status = Status.FAILED;
              try {
                Proposal proposal = vet(repair, tier, reply, offered, step);
                status = Status.SUCCEEDED;
                return proposal;
              } finally {
                tree.end(step, status, "", reply.tokens());
              }
            });
  }

  private static Proposal vet(
      Repair repair, Tier tier, Reply reply, List<Tool> offered, Step step) {
    List<ToolExecutionRequest> requests = reply.message().toolExecutionRequests();
    if (requests.isEmpty()) {
      throw new Refusal(Reach.RUNG, "the repair model cannot fix this");
    }
    if (reply.cutOff()) {
      throw Refusal.forbidden("the reply was cut off");
    }
    if (requests.size() > (tier == Tier.ARG ? 1 : MAX_CALLS)) {
      throw Refusal.forbidden("the reply has too many calls");
    }
    List<Call> calls = requests.stream().map(repair.site().toolbox()::read).toList();
    Permission.requirePermitted(repair, calls, offered);
    if (tier == Tier.ARG
        && repair.attempts().stream()
            .anyMatch(tried -> tried.call().key().equals(calls.get(0).key()))) {
      throw Refusal.forbidden("these arguments have already failed");
    }
    Permission.requireApproval(repair, calls, "a model proposed it");
    List<ToolExecutionRequest> asRun =
        IntStream.range(0, calls.size())
            .mapToObj(index -> calls.get(index).inPlaceOf(requests.get(index)))
            .toList();
    return new Proposal(
        reply.message().toBuilder().toolExecutionRequests(asRun).build(), calls, step);
  }
}
