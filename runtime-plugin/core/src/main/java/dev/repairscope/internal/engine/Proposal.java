package dev.repairscope.internal.engine;

import dev.repairscope.Tier;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Classifier;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Barrier;
import dev.repairscope.internal.permit.Refusal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a reply of the repair model, and refuses all of it if any part is forbidden. */
final class Proposal {
  private static final int MAX_CALLS = 32;

  private Proposal() {}

  /** Adds the steps that ask the model and vet its reply. The calls go to {@code accepted}. */
  static void ask(
      Plan plan, Repair repair, Tier tier, Prompt prompt, Consumer<List<Call>> accepted) {
    plan.then(new Move.Ask(tier, prompt))
        .decide(
            () -> {
              List<Call> calls = vet(repair, tier, prompt.tools());
              plan.then(new Move.Approve(calls, "a model proposed it"))
                  .then(new Move.AcceptReply())
                  .decide(() -> accepted.accept(calls));
            });
  }

  private static List<Call> vet(Repair repair, Tier tier, List<Tool> offered) {
    Reply reply = repair.reply();
    if (reply.calls().isEmpty()) {
      throw new Refusal(Refusal.Reach.RUNG, "the repair model cannot fix this");
    }
    if (reply.cutOff()) {
      throw Refusal.forbidden("the reply was cut off");
    }
    if (reply.calls().size() > (tier == Tier.ARG ? 1 : MAX_CALLS)) {
      throw Refusal.forbidden("the reply has too many calls");
    }
    List<Call> calls = reply.calls().stream().map(repair.agentCall().toolbox()::read).toList();
    Set<String> otherCalls = new HashSet<>();
    for (Call call : calls) {
      requireOffered(call, offered);
      repair.requireNotRepeated(call, Author.REPAIR);
      if (!repair.concerns(call) && !otherCalls.add(call.key())) {
        Barrier.require(call, Author.REPAIR, WriteState.RUNNING);
      }
      repair.permit().requireValues(call, repair.agent().evidence());
    }
    if (tier == Tier.ARG
        && repair.attempts().stream()
            .anyMatch(tried -> tried.call().key().equals(calls.get(0).key()))) {
      throw Refusal.forbidden("these arguments have already failed");
    }
    return calls;
  }

  private static void requireOffered(Call call, List<Tool> offered) {
    String name = call.tool().name();
    if (offered.stream().noneMatch(tool -> tool.name().equals(name))) {
      throw Refusal.forbidden(name + " is not a tool that this repair may call");
    }
    if (!call.fits()) {
      throw Refusal.forbidden(name + ": " + Classifier.ofUnfit(call).text());
    }
  }
}
