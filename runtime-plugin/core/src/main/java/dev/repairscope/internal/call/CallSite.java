package dev.repairscope.internal.call;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.repairscope.Approver;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent.Subject;
import dev.repairscope.RunFailedException;
import dev.repairscope.RunFailedException.Reason;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.Tokens;
import dev.repairscope.internal.run.Run;
import dev.repairscope.internal.run.RunningCall;
import dev.repairscope.internal.run.WriteLedger.Ending;
import dev.repairscope.internal.tree.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One call of an agent, with all that is at hand to run and repair it. */
public final class CallSite {
  private static final String CUT_OFF =
      "The reply was cut off by the output limit during this call, so it did not run."
          + " Send the whole call again, in smaller parts if need be.";

  private final Agent agent;
  private final Toolbox toolbox;
  private final Host host;
  private final Threads threads;
  private final ToolExecutionRequest request;
  private final Call call;
  private final Step turn;
  private final boolean protectedFromRewrite;

  /** Normalizes and checks the request. */
  public CallSite(Agent agent, Toolbox toolbox, Host host, ToolExecutionRequest request) {
    this(agent, toolbox, host, request, null);
  }

  /** The same for a call that {@code author} wrote, if that is not the agent's latest turn. */
  public CallSite(
      Agent agent,
      Toolbox toolbox,
      Host host,
      ToolExecutionRequest request,
      @Nullable Step author) {
    this.agent = agent;
    this.toolbox = toolbox;
    this.host = host;
    this.threads = new Threads(host, agent.engine().contextCarrier());
    this.request = request;
    Call read = toolbox.read(request);
    this.call =
        agent.wasCutOff(request) ? Call.unusable(read.tool(), request.arguments(), CUT_OFF) : read;
    this.turn = Objects.requireNonNullElse(author, agent.countCall());
    this.protectedFromRewrite = agent.run().budget().countProtectedCall();
  }

  public Agent agent() {
    return agent;
  }

  public Engine engine() {
    return agent.engine();
  }

  public Run run() {
    return agent.run();
  }

  public Toolbox toolbox() {
    return toolbox;
  }

  public Host host() {
    return host;
  }

  public Threads threads() {
    return threads;
  }

  /** What the model sent. */
  public ToolExecutionRequest request() {
    return request;
  }

  /** What the model meant. */
  public Call call() {
    return call;
  }

  /** The step that made the call. */
  public Step turn() {
    return turn;
  }

  public boolean isProtectedFromRewrite() {
    return protectedFromRewrite;
  }

  public Subject subject(Step step, Call about) {
    return new Subject(run().id(), step.id(), about.asToolCall());
  }

  /** Records the start of an attempt. A retry with the same arguments keeps its idempotency key. */
  public RunningCall begin(Call next, Step parent, @Nullable Attempt previous) {
    String arguments = next.reading().text();
    // A remedy's arguments come from the policy and may hold a credential that no model has seen.
    boolean fromPolicy = parent.isRemedy() && !next.tool().name().equals(call.tool().name());
    Step step =
        run()
            .tree()
            .begin(
                NodeType.TOOL_CALL,
                next.tool().name(),
                fromPolicy ? engine().masker().mask(arguments) : arguments,
                parent,
                previous == null ? null : previous.step());
    RunningCall running =
        previous != null && previous.call().key().equals(next.key())
            ? previous.running().retriedAs(step)
            : new RunningCall(run(), step, step);
    agent.began(running);
    return running;
  }

  /** Records the end of an attempt, in the tree and for a write in the ledger. */
  public void end(Call ended, RunningCall running, @Nullable Failure failure, String text) {
    Status status = Status.SUCCEEDED;
    Ending ending = Ending.FINISHED;
    if (failure != null) {
      status = failure.isInDoubt() && !ended.tool().reads() ? Status.UNKNOWN : Status.FAILED;
      ending =
          failure.didNothing()
              ? Ending.DID_NOTHING
              : failure.isInDoubt() ? Ending.UNKNOWN : Ending.FAILED;
    }
    run().tree().end(running.step(), status, text, Tokens.NONE);
    if (ended.isWrite()) {
      run().writes().end(ended.key(), ending);
    }
  }

  /** Whether an earlier turn left this declared write in doubt, and there is an approver to ask. */
  public boolean wasLeftUnknown(Call proposed) {
    return engine().approver() != null
        && proposed.isWrite()
        && proposed.tool().policy().effectDeclared()
        && agent.conversation().leftUnknown(proposed);
  }

  /** Whether the application lets this call run. */
  public boolean approves(Call proposed, String reason) {
    Approver approver = engine().approver();
    try {
      return approver != null
          && approver.approve(
              new Approver.Request(
                  call.asToolCall(), proposed.asToolCall(), reason, host.context().chatMemoryId()));
    } catch (RuntimeException e) {
      LoggerFactory.getLogger(CallSite.class).warn("The approver failed, which counts as a no", e);
      return false;
    }
  }

  /** An exception with which to end the run. */
  public RunFailedException runFailure(Reason reason, String message, @Nullable Throwable cause) {
    return new RunFailedException(reason, message, cause, run().report(Outcome.FAILED));
  }
}
