package dev.repairscope.peers;

import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.Run;
import dev.repairscope.internal.engine.RunningCall;
import dev.repairscope.internal.engine.Screen;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.StandIn;
import dev.repairscope.internal.langchain4j.Usage;
import dev.repairscope.internal.tree.TreeNode;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One use of a group, and its place in a run: under the tool call or the model turn that it serves,
 * or else in a run of its own. Made on the caller's thread and then used by one thread.
 */
final class Visit {
  private final Core core;
  private final RunningCall parent;
  private final Screen screen;
  private final @Nullable Agent ownAgent;
  private final boolean hostCountsTokens;
  private @Nullable Duration timeout;
  private boolean isToolCall;

  private boolean nestedCalls;
  private Tokens produced = TokenSums.NONE;

  private Visit(Core core, RunningCall parent, @Nullable Agent ownAgent, boolean hostCountsTokens) {
    this.core = core;
    this.parent = parent;
    this.screen = core.currentScreen();
    this.ownAgent = ownAgent;
    this.hostCountsTokens = hostCountsTokens;
  }

  /** For the group as a tool, to which the policy may give a timeout. */
  static Visit asTool(Core core, String group, String request, @Nullable Duration timeout) {
    Visit visit = asked(core, group, request);
    visit.isToolCall = true;
    visit.timeout = timeout;
    return visit;
  }

  static Visit asked(Core core, String group, String request) {
    return RunningCall.current()
        .map(call -> new Visit(core, call, null, false))
        .orElseGet(() -> alone(core, group, request));
  }

  /** An agent nested in a tool call has both a call and a turn, and the later is the nearer. */
  static Visit asModel(Core core, String group, String request) {
    int call = RunningCall.current().map(running -> running.node().id()).orElse(-1);
    return core.currentAgent()
        .filter(agent -> agent.latestTurn().id() > call)
        .map(agent -> new Visit(core, at(agent), null, true))
        .orElseGet(() -> asked(core, group, request));
  }

  private static Visit alone(Core core, String group, String request) {
    Agent agent = core.startAgent(UUID.randomUUID().toString(), group, Conversation.of(request));
    return new Visit(core, at(agent), agent, false);
  }

  private static RunningCall at(Agent agent) {
    TreeNode turn = agent.latestTurn();
    return new RunningCall(agent.run(), turn);
  }

  Core core() {
    return core;
  }

  Run run() {
    return parent.run();
  }

  @Nullable Duration timeout() {
    return timeout;
  }

  /**
   * An output as a reviewer may read it. As a tool's result, it has not yet passed the service's
   * transformer.
   */
  String forReviewer(Task task, Output output) {
    return isToolCall ? screen.result(callFor(task), false, output.text()) : output.text();
  }

  /** Whether an agent inside the latest peer called a tool. */
  boolean hasNestedCalls() {
    return nestedCalls;
  }

  /**
   * What stays the same when the tool call that this serves is sent again. A tool may ask for
   * several tasks.
   */
  Optional<String> writeId(Task task) {
    return ownAgent != null || hostCountsTokens
        ? Optional.empty()
        : Optional.of(
            parent.idempotencyKey()
                + " "
                + task.ability()
                + (isToolCall ? "" : " " + task.input().text().hashCode()));
  }

  /** What the peers' own answers cost, without reviews and corrections. */
  Tokens produced() {
    return produced;
  }

  /** Does the visit's work, and ends the run if it is the visit's own. */
  <T> T during(Supplier<T> work) {
    Outcome outcome = Outcome.FAILED;
    try {
      T result = work.get();
      outcome = Outcome.COMPLETED;
      return result;
    } finally {
      if (!hostCountsTokens || outcome == Outcome.FAILED) {
        run().countAgentTokens(produced);
      }
      if (ownAgent != null) {
        ownAgent.finish(outcome);
      }
    }
  }

  /** Adds a peer's node. One that redoes a {@code rejected} output is a repair of it. */
  TreeNode begin(Peer peer, Task task, @Nullable TreeNode rejected) {
    return rejected == null
        ? run().tree().begin(NodeType.AGENT, peer.name, task.input().text(), parent.node(), null)
        : run().tree().begin(NodeType.REPAIR, peer.name, "", parent.node(), rejected);
  }

  /**
   * Runs a peer so that an agent inside it nests under its node, with the call's idempotency key.
   */
  Output work(Peer peer, Input input, TreeNode step, StandIn rules) {
    RunningCall running = parent.retriedAs(step);
    try {
      Output output = running.during(() -> peer.worker.work(input));
      if (output instanceof Output.Result own) {
        rules
            .faultOf(own.result())
            .ifPresent(
                fault -> {
                  throw new Worker.ErrorResult(own.result(), fault);
                });
      }
      return output;
    } catch (RuntimeException | Error fault) {
      run().tree().end(step, Status.FAILED, core.masker().error(fault.toString()), TokenSums.NONE);
      throw fault;
    } finally {
      nestedCalls = running.hasNestedCalls();
      if (nestedCalls) {
        parent.noteNestedCall();
      }
    }
  }

  /** Counts what a first answer cost, and returns the part that belongs on its own node. */
  Tokens countAnswer(Output output) {
    Tokens tokens =
        output instanceof Output.Reply reply ? Usage.reported(reply.response()) : TokenSums.NONE;
    produced = TokenSums.of(produced, tokens);
    return hostCountsTokens ? TokenSums.NONE : tokens;
  }

  RepairEvent.Subject subject(Task task, TreeNode step) {
    return new RepairEvent.Subject(run().id(), step.id(), callFor(task));
  }

  private static ToolCall callFor(Task task) {
    return new ToolCall(
        task.ability(), task.input() instanceof Input.Call call ? call.text() : "{}");
  }
}
