package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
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
import java.util.function.BiConsumer;

/** Reads a reply of the repair model, and refuses all of it if any part is forbidden. */
final class Proposal {
  private static final int MAX_CALLS = 32;

  private Proposal() {}

  /**
   * Adds the steps that ask the model and vet its reply. The calls go to {@code accepted}, with the
   * prompt that they answer.
   *
   * @param lastAttempt whether no later attempt could tell the model why a reply was refused. It
   *     then gets one more reply in this one.
   */
  static void ask(
      Plan plan,
      Repair repair,
      Tier tier,
      Prompt prompt,
      boolean lastAttempt,
      BiConsumer<Prompt, List<Call>> accepted) {
    plan.then(new Move.Ask(tier, prompt))
        .decide(
            () -> {
              List<Call> calls = read(repair, prompt);
              if (isFirstAsText(repair.reply(), prompt)) {
                Refusal asText =
                    Refusal.forbidden(
                        "a call was written as text; make a real tool call, or decline");
                ask(
                    plan,
                    repair,
                    tier,
                    explain(plan, repair, tier, prompt, calls, asText),
                    lastAttempt,
                    accepted);
                return;
              }
              try {
                vet(repair, tier, prompt.tools(), calls);
              } catch (Refusal refusal) {
                if (!lastAttempt
                    || prompt.hasRefusal()
                    || refusal.reach() != Refusal.Reach.ATTEMPT) {
                  throw refusal;
                }
                ask(
                    plan,
                    repair,
                    tier,
                    explain(plan, repair, tier, prompt, calls, refusal),
                    true,
                    accepted);
                return;
              }
              plan.then(new Move.Approve(calls, "a model proposed it"))
                  .then(new Move.AcceptReply())
                  .decide(() -> accepted.accept(prompt, calls));
            });
  }

  /** The text may only quote a call, so the model is first asked to make a real one. */
  private static boolean isFirstAsText(Reply reply, Prompt prompt) {
    return reply.form() != Reply.Form.CALLS && !prompt.hasCallsAsText();
  }

  /** Records a refusal, and returns the prompt that tells the model of it. */
  private static Prompt explain(
      Plan plan, Repair repair, Tier tier, Prompt prompt, List<Call> calls, Refusal refusal) {
    // The next prompt is longer than this one was.
    if (repair.run().budget().limitAgainst(repair.reply().tokens().total()).isPresent()) {
      throw refusal;
    }
    String reason = repair.masker().error(refusal.reason());
    repair.judgeReply(Status.FAILED);
    plan.then(new Move.Announce(new RepairEvent.Refused(repair.subject(), tier, reason)));
    return prompt.after(RepairPrompt.refused(repair, calls, reason));
  }

  private static List<Call> read(Repair repair, Prompt prompt) {
    Reply reply = repair.reply();
    if (reply.calls().isEmpty()) {
      throw new Refusal(
          Refusal.Reach.RUNG,
          "the repair model cannot fix this"
              + (prompt.hasRefusal() ? " within its permission" : ""));
    }
    // A server that demands a call does not let a model stop after text, so such a reply is often
    // cut off.
    if (reply.cutOff() && !isFirstAsText(reply, prompt)) {
      throw Refusal.forbidden("the reply was cut off");
    }
    if (reply.calls().size() > MAX_CALLS) {
      throw Refusal.forbidden("the reply has too many calls");
    }
    return reply.calls().stream().map(repair.agentCall().toolbox()::read).toList();
  }

  private static void vet(Repair repair, Tier tier, List<Tool> offered, List<Call> calls) {
    if (tier == Tier.ARG && calls.size() > 1) {
      throw Refusal.forbidden("the reply has too many calls");
    }
    if (repair.reply().form() == Reply.Form.PROSE
        && !calls.stream().allMatch(call -> call.tool().reads())) {
      throw new Refusal(Refusal.Reach.RUNG, "the repair model only mentioned a write in its text");
    }
    Set<String> otherCalls = new HashSet<>();
    for (Call call : calls) {
      requireOffered(call, offered);
      Obstacles.requireNotRepeated(repair, call, Author.REPAIR);
      if (!repair.concerns(call) && !otherCalls.add(call.key())) {
        Barrier.require(call, Author.REPAIR, WriteState.RUNNING);
      }
      repair.permit().requireValues(call, RunEvidence.of(repair));
    }
    if (tier == Tier.ARG
        && repair.attempts().stream()
            .anyMatch(tried -> tried.call().key().equals(calls.get(0).key()))) {
      throw Refusal.forbidden("these arguments have already failed");
    }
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
