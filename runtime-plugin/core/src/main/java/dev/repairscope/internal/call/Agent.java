package dev.repairscope.internal.call;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.Tokens;
import dev.repairscope.internal.run.LoopDetector;
import dev.repairscope.internal.run.Run;
import dev.repairscope.internal.run.RunningCall;
import dev.repairscope.internal.tree.Step;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One agent's part of a run: its conversation, its turns and what it has repeated. It holds no
 * invocation context, so that it can be kept under the invocation's id as a weak key. Thread-safe.
 */
public final class Agent {
  private final Engine engine;
  private final Run run;
  private final @Nullable RunningCall caller;
  private final Step root;
  private final Conversation conversation;
  private final LoopDetector loops = new LoopDetector();
  private volatile @Nullable RunningCall latestCall;
  private @Nullable Step turn;
  private boolean awaitsReply;
  private @Nullable ToolExecutionRequest cutOff;
  private int notices;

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
    this.engine = engine;
    this.conversation = conversation;
    this.caller = caller;
    if (caller == null) {
      run = new Run(id, engine.policy().budget(), engine.clock(), engine.listeners());
      run.watch(engine.listeners(), engine.masker());
      root = run.tree().begin(NodeType.REQUEST, name, "", null, null);
      run.tree().end(root, Status.SUCCEEDED, conversation.request(), Tokens.NONE);
    } else {
      run = caller.run();
      run.addListeners(engine.listeners());
      run.watch(engine.listeners(), engine.masker());
      root = run.tree().begin(NodeType.AGENT, name, conversation.request(), caller.step(), null);
    }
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

  public LoopDetector loops() {
    return loops;
  }

  /** The node of this agent's own request. */
  public int rootId() {
    return root.id();
  }

  public boolean isNested() {
    return caller != null;
  }

  /** The model turn begun last, or before any the agent's own request. */
  public synchronized Step latestTurn() {
    return turn == null ? root : turn;
  }

  /** The tool call begun last, if it still runs. */
  public Optional<RunningCall> runningCall() {
    return Optional.ofNullable(latestCall).filter(call -> run.tree().isRunning(call.step()));
  }

  /**
   * Opens a turn when the model is asked, since a streamed call can start before its reply ends.
   */
  public synchronized Step beginTurn() {
    cutOff = null;
    awaitsReply = true;
    turn = run.tree().begin(NodeType.MODEL_TURN, "", "", root, turn);
    return turn;
  }

  public synchronized void endTurn(ChatResponse response) {
    Step open = turn != null && awaitsReply ? turn : beginTurn();
    awaitsReply = false;
    AiMessage reply = response.aiMessage();
    List<ToolExecutionRequest> calls = reply.toolExecutionRequests();
    if (response.finishReason() == FinishReason.LENGTH && !calls.isEmpty()) {
      cutOff = calls.get(calls.size() - 1);
    }
    Tokens tokens = Usage.reported(response);
    run.countAgentTokens(tokens);
    run.tree()
        .endTurn(open, !calls.isEmpty(), Objects.requireNonNullElse(reply.text(), ""), tokens);
  }

  public void finish(Outcome outcome) {
    if (caller == null) {
      run.finish(outcome);
    } else {
      Status status = outcome == Outcome.COMPLETED ? Status.SUCCEEDED : Status.FAILED;
      run.tree().end(root, status, "", Tokens.NONE);
    }
  }

  /** The whole tree, for a repair. The first call adds the earlier turns of the conversation. */
  public CallingTree tree() {
    if (caller == null) {
      run.tree().prepend(conversation.earlierTurns());
    }
    return run.tree().snapshot().get();
  }

  /** Whether the model's turns are known, which they are not in a hand-written loop. */
  synchronized boolean hasTurns() {
    return turn != null;
  }

  /** Counts a loop notice, and returns how many there have been. */
  public synchronized int countNotice() {
    return ++notices;
  }

  /** Counts a call of this agent, and returns the step that made it. */
  synchronized Step countCall() {
    run.countToolCall();
    if (caller != null) {
      caller.noteNestedCall();
    }
    return turn == null ? root : turn;
  }

  /** Some providers close the brackets of a call that met the output limit, so it looks whole. */
  synchronized boolean wasCutOff(ToolExecutionRequest request) {
    return request.equals(cutOff);
  }

  void began(RunningCall call) {
    latestCall = call;
  }
}
