package dev.repairscope.workflow.internal.live;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.Tier;
import dev.repairscope.internal.engine.Allowance;
import dev.repairscope.internal.engine.Reply;
import dev.repairscope.internal.engine.Run;
import dev.repairscope.internal.engine.Threads;
import dev.repairscope.internal.langchain4j.ExecutorHost;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.internal.tree.TreeRecorder;
import dev.repairscope.workflow.Revision;
import dev.repairscope.workflow.Revision.Trigger;
import dev.repairscope.workflow.WorkflowException;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.patch.Authority;
import dev.repairscope.workflow.internal.patch.Effects;
import dev.repairscope.workflow.internal.patch.Exposure;
import dev.repairscope.workflow.internal.patch.Patch;
import dev.repairscope.workflow.internal.patch.Scope;
import dev.repairscope.workflow.internal.patch.Splice;
import dev.repairscope.workflow.internal.plan.Documents;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.StepReader;
import dev.repairscope.workflow.internal.plan.Validator;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One pause of a workflow, and the model calls made in it, each paid from the repair budget. */
final class Consultation implements AutoCloseable {
  private final LiveRun live;
  private final State state;
  private final Subject subject;
  private final Trigger trigger;
  private final ExecutorHost host;
  private final Allowance allowance;
  private Tier used = Tier.KEEP;
  private String outcome = "";

  Consultation(LiveRun live, State state, Subject subject, Trigger trigger) {
    this.live = live;
    this.state = state;
    this.subject = subject;
    this.trigger = trigger;
    this.host = live.site().host();
    this.allowance = new Allowance(live.agent(), host);
  }

  /** A review gets one reply, and an invalid one counts as KEEP. A failure gets more drafts. */
  Optional<List<Step>> patch(
      Authority authority, Authorities authorities, Node pending, String pause, boolean supplied) {
    boolean reviewing = trigger == Trigger.REVIEW;
    Function<Boolean, Scope> region =
        wide ->
            Scope.select(
                live.agent(), live.toolbox(), state, pending, authority.policy().full(), wide);
    boolean mayWiden = !reviewing && live.policy().widen();
    try {
      allowance.require(Duration.ZERO, true);
      Scope scope = announce(region, false, authority);
      List<ChatMessage> first = Prompts.revise(live, state, scope, authority, pause, mayWiden);
      List<ChatMessage> prompt = first;
      for (int drafts = reviewing ? 1 : live.policy().drafts(); drafts > 0; ) {
        Draft reply = ask(prompt, authority.tier());
        try {
          Patch patch = Patch.read(reply.whole());
          if (mayWiden && (patch.widen() || reachesAhead(patch, scope))) {
            refuse(authority.tier(), "the region is too small");
            mayWiden = false;
            scope = announce(region, true, authority);
            first = Prompts.revise(live, state, scope, authority, pause, false);
            prompt = first;
          } else if (patch.tier() == Tier.KEEP) {
            outcome = reviewing ? "the reviewer kept the workflow" : "the model cannot fix this";
            break;
          } else {
            List<Step> steps =
                Splice.apply(
                    patch,
                    state,
                    scope,
                    authority,
                    live.toolbox(),
                    live.agent().run().writes(),
                    supplied);
            Exposure.requireNone(steps, state, live.secrets()::areIn);
            authorities.wrote(authority, reply.node());
            return accept(
                steps,
                patch.tier(),
                patch.arguments() != null
                    ? "changed the call's arguments"
                    : "replaced steps " + patch.replacements().keySet());
          }
        } catch (Refusal | WorkflowException fault) {
          prompt = sendBack(first, reply, authority.tier(), fault);
          drafts--;
        }
      }
    } catch (Refusal refusal) {
      refuse(authority.tier(), refusal.reason());
    }
    return Optional.empty();
  }

  /** A new plan may use any tool, but make no more writes than the old one had. */
  Optional<List<Step>> replan(String failure, Influence influence) {
    try {
      allowance.require(Duration.ZERO, true);
      live.agent()
          .run()
          .emit(new RepairEvent.Started(subject, Tier.FULL, "the policy allows a new plan"));
      List<ChatMessage> first = Prompts.replan(live, state, failure);
      List<ChatMessage> prompt = first;
      for (int draft = 0; draft < live.policy().drafts(); draft++) {
        Draft reply = ask(prompt, Tier.FULL);
        try {
          List<Step> steps = StepReader.workflow(Documents.unfenced(reply.whole()), "plan").steps();
          Validator.validate(steps, state.variables().keySet(), live.toolbox());
          Effects.requireNoExtraWrites(
              state.unfinished(), steps, live.toolbox(), live.agent().run().writes(), tool -> true);
          influence.replanned(reply.node());
          return accept(steps, Tier.FULL, "planned the rest anew");
        } catch (Refusal | WorkflowException fault) {
          prompt = sendBack(first, reply, Tier.FULL, fault);
        }
      }
    } catch (Refusal refusal) {
      refuse(Tier.FULL, refusal.reason());
    }
    return Optional.empty();
  }

  /** What came of it. */
  Revision revision(Tier granted) {
    return new Revision(trigger, subject.call(), granted, used, allowance.tokens(), outcome);
  }

  @Override
  public void close() {
    allowance.close();
  }

  private boolean reachesAhead(Patch patch, Scope scope) {
    int next = Scope.nextNumber(state);
    return patch.replacements().keySet().stream()
        .anyMatch(
            number ->
                !scope.contains(number)
                    && number >= next
                    && number < next + state.unfinished().size());
  }

  private Scope announce(Function<Boolean, Scope> region, boolean wide, Authority authority) {
    Scope scope;
    try {
      scope = region.apply(wide);
    } catch (RuntimeException estimatorFailed) {
      throw new Refusal(Refusal.Reach.LADDER, "no region could be selected: " + estimatorFailed);
    }
    Run run = live.agent().run();
    run.emit(
        new RepairEvent.Started(
            subject,
            authority.tier(),
            trigger == Trigger.REVIEW
                ? "the policy asks for a review"
                : "a step of the workflow failed"));
    run.emit(
        new RepairEvent.RegionSelected(
            subject,
            scope.evidence().stream().map(Node::id).toList(),
            (wide ? "widened by " : "selected by ") + authority.policy().full().selector()));
    return scope;
  }

  private Draft ask(List<ChatMessage> prompt, Tier tier) {
    if (live.timeLeft().compareTo(Duration.ZERO) <= 0) {
      throw new Refusal(Refusal.Reach.LIMIT, String.valueOf(live.outOfTime().getMessage()));
    }
    Reply reply =
        Threads.valueOf(
            allowance.ask(host.modelCall(ChatRequest.builder().messages(prompt).build())));
    TreeRecorder tree = live.agent().run().tree();
    var node =
        tree.begin(CallingTree.NodeType.REPAIR, tier.name(), "", live.agent().latestTurn(), null);
    tree.end(node, CallingTree.Status.SUCCEEDED, "", reply.tokens());
    return new Draft(reply.text(), reply.cutOff(), node);
  }

  private List<ChatMessage> sendBack(
      List<ChatMessage> first, Draft reply, Tier tier, RuntimeException fault) {
    refuse(tier, String.valueOf(fault.getMessage()));
    return Prompts.again(first, reply.text(), outcome);
  }

  private void refuse(Tier tier, String reason) {
    outcome = live.masked(reason);
    live.agent().run().emit(new RepairEvent.Refused(subject, tier, outcome));
  }

  private Optional<List<Step>> accept(List<Step> steps, Tier tier, String what) {
    used = tier;
    outcome = what;
    return Optional.of(steps);
  }

  private record Draft(String text, boolean cutOff, TreeNode node) {
    String whole() {
      if (cutOff) {
        throw new WorkflowException("the reply was cut off by the output limit", null);
      }
      return text;
    }
  }
}
