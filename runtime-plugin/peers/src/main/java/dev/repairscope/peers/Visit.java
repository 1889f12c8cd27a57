package dev.repairscope.peers;

import dev.langchain4j.data.message.UserMessage;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Agent;
import dev.repairscope.internal.call.Conversation;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.call.Usage;
import dev.repairscope.internal.langchain4j.Seam;
import dev.repairscope.internal.run.Run;
import dev.repairscope.internal.run.RunningCall;
import dev.repairscope.internal.tree.Step;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One use of a group, and its place in a run: under the tool call or the model turn that it serves,
 * or else in a run of its own. Made on the caller's thread and then used by one thread.
 */
final class Visit {
  private final Engine engine;
  private final RunningCall parent;
  private final @Nullable Agent ownAgent;
  private final boolean hostCountsTokens;
  private Tokens produced = Tokens.NONE;

  private Visit(
      Engine engine, RunningCall parent, @Nullable Agent ownAgent, boolean hostCountsTokens) {
    this.engine = engine;
    this.parent = parent;
    this.ownAgent = ownAgent;
    this.hostCountsTokens = hostCountsTokens;
  }

  static Visit asTool(Engine engine, String group, String request) {
    return RunningCall.current()
        .map(call -> new Visit(engine, call, null, false))
        .orElseGet(() -> alone(engine, group, request));
  }

  /** An agent nested in a tool call has both a call and a turn, and the later is the nearer. */
  static Visit asModel(Engine engine, String group, String request) {
    int call = RunningCall.current().map(running -> running.step().id()).orElse(-1);
    return Seam.currentAgent()
        .filter(agent -> agent.latestTurn().id() > call)
        .map(agent -> new Visit(engine, at(agent), null, true))
        .orElseGet(() -> asTool(engine, group, request));
  }

  private static Visit alone(Engine engine, String group, String request) {
    UserMessage message = request.isBlank() ? null : UserMessage.from(request);
    Agent agent =
        new Agent(
            engine,
            UUID.randomUUID().toString(),
            group,
            new Conversation(message, List.of()),
            null);
    return new Visit(engine, at(agent), agent, false);
  }

  private static RunningCall at(Agent agent) {
    Step turn = agent.latestTurn();
    return new RunningCall(agent.run(), turn, turn);
  }

  Engine engine() {
    return engine;
  }

  Run run() {
    return parent.run();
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
  Step begin(Peer peer, Task task, @Nullable Step rejected) {
    return rejected == null
        ? run().tree().begin(NodeType.AGENT, peer.name, task.input().text(), parent.step(), null)
        : run().tree().begin(NodeType.REPAIR, peer.name, "", parent.step(), rejected);
  }

  /**
   * Runs a peer so that an agent inside it nests under its node, with the call's idempotency key.
   */
  Output work(Peer peer, Input input, Step step) {
    RunningCall running = parent.retriedAs(step);
    try {
      return running.during(() -> peer.worker.work(input));
    } catch (RuntimeException | Error fault) {
      run().tree().end(step, Status.FAILED, engine.masker().error(fault.toString()), Tokens.NONE);
      throw fault;
    } finally {
      if (running.hasNestedCalls()) {
        parent.noteNestedCall();
      }
    }
  }

  /** Counts what a first answer cost, and returns the part that belongs on its own node. */
  Tokens countAnswer(Output output) {
    Tokens tokens =
        output instanceof Output.Reply reply ? Usage.reported(reply.response()) : Tokens.NONE;
    produced = produced.plus(tokens);
    return hostCountsTokens ? Tokens.NONE : tokens;
  }

  RepairEvent.Subject subject(Task task, Step step) {
    String arguments = task.input() instanceof Input.Call call ? call.text() : "{}";
    return new RepairEvent.Subject(run().id(), step.id(), new ToolCall(task.ability(), arguments));
  }
}
