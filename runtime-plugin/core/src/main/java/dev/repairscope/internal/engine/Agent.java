package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.effect.Intent;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One agent's part of a run: its conversation, its turns and what it has repeated. It holds no
 * invocation context, so that it can be kept under the invocation's id as a weak key. Thread-safe.
 */
public final class Agent {
  private final Engine engine;
  private final Run run;
  private final @Nullable RunningCall caller;
  private final TreeNode root;
  private final Conversation conversation;
  private final @Nullable String conversationId;
  private final LoopDetector loops = new LoopDetector();
  private volatile @Nullable RunningCall latestCall;
  private @Nullable TreeNode turn;
  private volatile UnaryOperator<String> redaction = UnaryOperator.identity();
  private volatile @Nullable FinishedWrites finishedWrites;
  private Tokens latestTurnTokens = TokenSums.NONE;
  private boolean awaitsReply;

  private volatile boolean failuresRollBack;
  private volatile boolean finished;

  /**
   * Starts a run, or joins the run of the tool call in which this agent is nested.
   *
   * @param id the run's id, if this starts one
   */
  public Agent(
      Engine engine,
      String id,
      String name,
      Conversation conversation,
      @Nullable RunningCall caller) {
    this(engine, id, name, false, conversation, caller);
  }

  /** A {@code workflow} differs from an agent only in how telemetry names it. */
  public Agent(
      Engine engine,
      String id,
      String name,
      boolean workflow,
      Conversation conversation,
      @Nullable RunningCall caller) {
    this.engine = engine;
    this.conversation = conversation;
    this.caller = caller;
    String own = conversation.origin().conversation();
    this.conversationId = own != null || caller == null ? own : caller.run().conversationId();
    if (caller == null) {
      run = new Run(id, engine.policy().budget(), engine.clock(), engine.listeners(), own);

    } else {
      run = caller.run();
      run.addListeners(engine.listeners());
    }
    run.watch(engine.listeners(), engine.masker());
    if (caller == null) {
      run.written().belongsTo(conversation);
      run.tree().facts().pricedAt(engine.policy().tariff());
    }
    root =
        run.tree()
            .beginAgent(
                name, workflow, conversation.request(), caller == null ? null : caller.node());
  }

  public Engine engine() {
    return engine;
  }

  public Run run() {
    return run;
  }

  public Conversation conversation() {
    return conversation;
  }

  /** Sets what is hidden from repair models. A workflow's values have passed no model before. */
  public void redactWith(UnaryOperator<String> hideSecrets) {
    redaction = hideSecrets;
  }

  /** What a repair model may see of a text. */
  String forModel(String text) {
    return engine.masker().maskOwn(redaction.apply(text));
  }

  /**
   * Makes this an invocation of an agent that its workflow may retry, of which this object is the
   * identity.
   */
  public void mayBeRetried(Object agent) {
    finishedWrites = new FinishedWrites(conversation.request(), run.failedInvocations(agent));
  }

  @Nullable FinishedWrites finishedWrites() {
    return finishedWrites;
  }

  /** Notes that a failure which reaches this agent has its earlier writes compensated. */
  public void noteThatFailuresRollBack() {
    failuresRollBack = true;
  }

  boolean failuresRollBack() {
    return failuresRollBack;
  }

  public LoopDetector loops() {
    return loops;
  }

  /** The name of the AI service's interface; empty if there is none. */
  public String service() {
    return conversation.origin().service();
  }

  /** A nested agent with no memory works within its caller's conversation. */
  public @Nullable String conversationId() {
    return conversationId;
  }

  /** The node of this agent's own request. */
  public int rootId() {
    return root.id();
  }

  public boolean isNested() {
    return caller != null;
  }

  /** The model turn begun last, or before any the agent's own request. */
  public synchronized TreeNode latestTurn() {
    return turn == null ? root : turn;
  }

  /** The tool call begun last, if it still runs. */
  public Optional<RunningCall> runningCall() {
    return Optional.ofNullable(latestCall).filter(call -> run.tree().isRunning(call.node()));
  }

  /**
   * Opens a turn when the model is asked, since a streamed call can start before its reply ends.
   */
  public synchronized TreeNode beginTurn() {

    awaitsReply = true;
    turn = run.tree().begin(NodeType.MODEL_TURN, "", "", root, turn);
    return turn;
  }

  public synchronized void endTurn(String text, boolean calledTools, Tokens tokens) {
    TreeNode open = turn != null && awaitsReply ? turn : beginTurn();
    awaitsReply = false;
    latestTurnTokens = tokens;
    run.countAgentTokens(tokens);
    run.tree().endTurn(open, calledTools, text, tokens);
  }

  /** What the provider counted for the last turn that has ended. */
  synchronized Tokens latestTurnTokens() {
    return latestTurnTokens;
  }

  public boolean hasFinished() {
    return finished;
  }

  public void finish(Outcome outcome) {
    finished = true;
    Optional.ofNullable(finishedWrites)
        .ifPresent(writes -> writes.end(outcome == Outcome.COMPLETED));
    if (caller == null) {
      run.finish(outcome);
    } else {
      Status status = outcome == Outcome.COMPLETED ? Status.SUCCEEDED : Status.FAILED;
      run.tree().end(root, status, "", TokenSums.NONE);
    }
  }

  /**
   * The tree for a repair, without other agents' texts. The first call adds the earlier turns of
   * the conversation.
   */
  public CallingTree tree() {
    if (caller == null) {
      run.tree().prepend(conversation.earlierTurns());
    }
    return run.tree().seenFrom(root);
  }

  /** The steps from this id on that this agent's model may be shown. */
  public List<CallingTree.Node> ownStepsFrom(int id) {
    int audience = run.tree().audienceOf(root);
    return run.tree().stepsFrom(id).stream()
        .filter(step -> step.audience() == audience)
        .map(TreeRecorder.Step::node)
        .toList();
  }

  /**
   * Makes this a part of the agent that called it, as a saved workflow is, so that each may see the
   * other's steps.
   */
  public void sharesCallersModel() {
    if (caller != null) {
      run.tree().shareAudience(root, caller.node());
    }
  }

  /**
   * The calls that this nested agent's caller has made in the run. The last is the one that started
   * it.
   */
  public List<CallingTree.Node> callsOfCaller() {
    return caller == null ? List.of() : run.tree().callsUpTo(caller.node());
  }

  /** Whether the caller's model had the result of this call when it started this nested agent. */
  public boolean callerHasRead(CallingTree.Node call) {
    return caller != null && caller.node().wasMadeAfter(call.id());
  }

  /** Whether the model's turns are known, which they are not in a hand-written loop. */
  synchronized boolean hasTurns() {
    return turn != null;
  }

  /** Counts a call of this agent, and returns the step that made it. */
  synchronized TreeNode countCall() {
    run.countToolCall();
    if (caller != null) {
      caller.noteNestedCall();
    }
    return turn == null ? root : turn;
  }

  void began(RunningCall call) {
    latestCall = call;
  }

  /**
   * A call of this run in the ledger's terms. A fallback counts as the tool that it stands in for.
   */
  Intent intent(Toolbox toolbox, Call about, Tool repaired) {
    String name = about.tool().name();
    Call principal = about;
    if (engine.policy().isFallback(name) && about.fits()) {
      principal =
          Stream.concat(
                  Stream.of(repaired),
                  toolbox.names().stream().sorted().flatMap(other -> toolbox.find(other).stream()))
              .filter(tool -> name.equals(tool.policy().fallback()) && !tool.reads())
              .filter(
                  tool -> tool.policy().write().hasKey() || !about.tool().policy().write().hasKey())
              .map(tool -> Call.of(tool, about.reading().text()))
              .filter(Call::fits)
              .findFirst()
              .orElse(about);
    }
    return new Intent(about, principal, run.id(), conversationId);
  }
}
