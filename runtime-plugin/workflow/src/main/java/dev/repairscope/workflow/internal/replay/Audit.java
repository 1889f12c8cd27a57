package dev.repairscope.workflow.internal.replay;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Agent;
import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.CallSite;
import dev.repairscope.internal.call.Conversation;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.Execution;
import dev.repairscope.internal.call.Threads;
import dev.repairscope.internal.call.ToolCatalog;
import dev.repairscope.internal.call.Toolbox;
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
import dev.repairscope.workflow.internal.live.LiveTools;
import dev.repairscope.workflow.internal.live.Setting;
import dev.repairscope.workflow.internal.live.ToolSet;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.ValueType;
import dev.repairscope.workflow.internal.replay.Tape.TapeEntry;
import java.util.ArrayList;
import java.util.List;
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
  public static List<Finding> of(Tape tape, Engine engine, Supplier<Sandbox> sandboxes) {
    List<Finding> findings = new ArrayList<>();
    for (int position = 0; position < tape.entries().size(); position++) {
      TapeEntry entry = tape.entries().get(position);
      if (entry.isRevision()) {
        findings.add(audit(tape, position, engine.isolated(), sandboxes.get()));
      }
    }
    return findings;
  }

  private static Finding audit(Tape tape, int position, Engine engine, Sandbox sandbox) {
    boolean afterFailure = tape.entries().get(position).kind() == Tape.Kind.RECOVERY;
    State state = Player.stateBefore(tape, position);
    Setting setting = settingOf(tape, engine, sandbox);
    Optional<String> lacking =
        state.unfinished().stream()
            .flatMap(Step::tools)
            .filter(tool -> setting.toolbox().resolve(tool).isEmpty())
            .findFirst();
    if (lacking.isPresent()) {
      return new Finding(
          afterFailure, Verdict.UNDECIDED, "the sandbox has no tool " + Place.quote(lacking.get()));
    }
    for (TapeEntry entry : tape.entries().subList(0, position)) {
      for (Executed executed : entry.outcome().executions()) {
        if (!reproduces(setting, executed)) {
          return new Finding(
              afterFailure,
              Verdict.UNDECIDED,
              "the sandbox did not answer " + executed.call().tool() + " as recorded");
        }
      }
    }
    NoModel model = new NoModel();
    Ending ending = new Interpreter(state, new LiveTools(setting), model, tape.maxSteps()).run();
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
            + engine.masker().error(ending.text()));
  }

  private static Setting settingOf(Tape tape, Engine engine, Sandbox sandbox) {
    UserMessage goal = UserMessage.from(tape.goal());
    InvocationContext context =
        InvocationContext.builder()
            .invocationId(UUID.randomUUID())
            .chatMemoryId("audit")
            .invocationParameters(new InvocationParameters())
            .build();
    Toolbox toolbox =
        ToolSet.of(sandbox.tools(), sandbox.executors(), List.of())
            .toolbox(new ToolCatalog(engine), context, goal);
    return new Setting(
        new Agent(engine, "audit", "audit", new Conversation(goal, List.of()), null),
        toolbox,
        context,
        null);
  }

  /** One attempt and no repair, which also enters a write in the ledger for the barrier. */
  private static boolean reproduces(Setting setting, Executed executed) {
    ToolExecutionRequest request =
        ToolExecutionRequest.builder()
            .name(executed.call().tool())
            .arguments(executed.call().arguments())
            .build();
    Attempt attempt =
        Threads.valueOf(
            Execution.forAgent(new CallSite(setting.agent(), setting.toolbox(), setting, request))
                .orElseThrow());
    return attempt instanceof Attempt.Failed
        ? executed.failed()
        : !executed.failed() && attempt.text().equals(executed.output());
  }

  private static final class NoModel implements ModelPort {
    private boolean wasAsked;

    @Override
    public Outcome ask(State state, String question, ValueType type) {
      wasAsked = true;
      return Outcome.failed("it needs a model");
    }

    @Override
    public Optional<List<Step>> review(State state, ToolCall pending) {
      return Optional.empty();
    }

    @Override
    public Optional<List<Step>> revise(State state, String failure) {
      return Optional.empty();
    }
  }
}
