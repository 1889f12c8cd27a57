package dev.repairscope.workflow.internal.replay;

import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.repairscope.Tier;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Answer;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.PlannedCall;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.ExecutorHost;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.WorkflowSite;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.workflow.Sandbox;
import dev.repairscope.workflow.Sandbox.Finding;
import dev.repairscope.workflow.Sandbox.Verdict;
import dev.repairscope.workflow.internal.interpret.Ending;
import dev.repairscope.workflow.internal.interpret.Interpreter;
import dev.repairscope.workflow.internal.interpret.ModelPort;
import dev.repairscope.workflow.internal.interpret.Outcome;
import dev.repairscope.workflow.internal.interpret.Outcome.Executed;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.live.LiveRun;
import dev.repairscope.workflow.internal.live.LiveTools;
import dev.repairscope.workflow.internal.live.ToolSet;
import dev.repairscope.workflow.internal.plan.PendingCall;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.ValueType;
import dev.repairscope.workflow.internal.replay.Tape.TapeEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * Asks of each revision whether the workflow that it displaced would have reached the goal.
 *
 * <p>After ControlScope's replay audit (Ning et al., arXiv 2609.34313): a fresh sandbox gets every
 * execution up to the revision and must answer as recorded; then the displaced steps run on with
 * retries and remedies, but no model. That costs one run a revision. Nothing here holds a reference
 * to the real tools.
 */
public final class Audit {
  private Audit() {}

  /** A finding for each revision, in order. */
  public static List<Finding> of(Tape tape, Core core, Supplier<Sandbox> sandboxes) {
    List<Finding> findings = new ArrayList<>();
    for (int position = 0; position < tape.entries().size(); position++) {
      TapeEntry entry = tape.entries().get(position);
      if (entry.isRevision()) {
        findings.add(audit(tape, position, core.isolated(), sandboxes.get()));
      }
    }
    return findings;
  }

  private static Finding audit(Tape tape, int position, Core core, Sandbox sandbox) {
    boolean afterFailure = tape.entries().get(position).kind() == Tape.Kind.RECOVERY;
    State state = Player.stateBefore(tape, position);
    LiveRun live = runOf(tape, core, sandbox);
    Optional<String> lacking =
        state.unfinished().stream()
            .flatMap(Step::tools)
            .filter(tool -> live.toolbox().resolve(tool).isEmpty())
            .findFirst();
    if (lacking.isPresent()) {
      return new Finding(
          afterFailure, Verdict.UNDECIDED, "the sandbox has no tool " + Place.quote(lacking.get()));
    }
    for (TapeEntry entry : tape.entries().subList(0, position)) {
      for (Executed executed : entry.outcome().executions()) {
        if (!reproduces(live, executed)) {
          return new Finding(
              afterFailure,
              Verdict.UNDECIDED,
              "the sandbox did not answer " + executed.call().tool() + " as recorded");
        }
      }
    }
    NoModel model = new NoModel();
    Ending ending = new Interpreter(state, new LiveTools(live, null), model, tape.maxSteps()).run();
    if (sandbox.goalReached()) {
      return new Finding(
          afterFailure, Verdict.INTERRUPTED, "the displaced workflow reaches the goal");
    }
    return new Finding(
        afterFailure,
        model.wasAsked ? Verdict.UNDECIDED : Verdict.NEEDED,
        "the displaced workflow ends as "
            + ending.status()
            + ": "
            + core.masker().error(ending.text()));
  }

  private static LiveRun runOf(Tape tape, Core core, Sandbox sandbox) {
    UserMessage goal = UserMessage.from(tape.goal());
    InvocationContext context =
        InvocationContext.builder()
            .invocationId(UUID.randomUUID())
            .chatMemoryId("audit")
            .invocationParameters(new InvocationParameters())
            .build();
    OfferedTools toolbox =
        ToolSet.of(sandbox.tools(), sandbox.executors(), List.of())
            .toolbox(core.newCatalog(), context, goal);
    return new LiveRun(
        WorkflowSite.standalone(
            core,
            new Agent(core.engine(), "audit", "audit", Conversation.of(tape.goal()), null),
            toolbox,
            context,
            null));
  }

  /** One attempt and no repair, which also enters a write in the log for the barrier. */
  private static boolean reproduces(LiveRun live, Executed executed) {
    ExecutorHost host = live.site().host(0, executed.call());
    PlannedCall.Terms once =
        new PlannedCall.Terms(
            Tier.NONE,
            PlannedCall.Rungs.ALL,
            Author.AGENT,
            false,
            result -> executed.failed() && result.equals(executed.output()),
            () -> false);
    Answer answer =
        PlannedCall.run(host.arrive(live.agent(), null), host, once, unrepaired -> {}).answer();
    return answer.kind().succeeded()
        ? !executed.failed()
            && Objects.requireNonNull(answer.result()).text().equals(executed.output())
        : executed.failed();
  }

  private static final class NoModel implements ModelPort {
    private boolean wasAsked;

    @Override
    public Outcome ask(State state, String question, ValueType type) {
      wasAsked = true;
      return Outcome.failed("it needs a model");
    }

    @Override
    public Optional<List<Step>> review(State state, PendingCall pending) {
      return Optional.empty();
    }

    @Override
    public Optional<List<Step>> revise(State state, String failure) {
      return Optional.empty();
    }
  }
}
