package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.Identity;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.ErrorResults;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the calling agent did around earlier stops of a workflow. An agent that is told what is left
 * may make those calls itself, or call the workflow with corrected inputs. Neither may repeat a
 * write behind its back.
 */
final class CallerHistory {
  static final String SAME_WRITE =
      "a call of it with other inputs has stopped, and it or you had already made this write";

  /** Each costs a look-up in the ledger for every write. */
  private static final int OTHER_INPUTS = 5;

  private final Map<String, Deque<String>> ownWrites = new HashMap<>();
  private final Set<String> writesSinceOtherStop = new HashSet<>();
  private final Deque<JsonNode> otherInputs = new ArrayDeque<>();
  private final LiveRun live;
  private boolean unfinished;
  private boolean warned;

  /**
   * Some chat memories do not keep the mark of an error, and every call in them seems to have
   * worked.
   */
  private boolean marksAreLost;

  /** One of the agent's own calls. {@code isRead} says whether its model has had the result. */
  private record Earlier(
      String tool,
      String arguments,
      String result,
      Status status,
      boolean inThisRun,
      boolean isRead) {}

  CallerHistory(LiveRun live) {
    this.live = live;
    Agent agent = live.agent();
    List<Node> calls = agent.callsOfCaller();
    if (calls.isEmpty()) {
      return;
    }
    Node current = calls.get(calls.size() - 1);
    Stream.concat(
            agent
                .conversation()
                .pastCalls()
                .map(
                    call ->
                        new Earlier(
                            call.tool(),
                            call.arguments(),
                            call.resultWithoutNote(),
                            call.status(),
                            false,
                            true)),
            calls.subList(0, calls.size() - 1).stream()
                .map(
                    call ->
                        new Earlier(
                            call.name(),
                            call.input(),
                            call.output(),
                            call.status(),
                            true,
                            agent.callerHasRead(call))))
        .forEachOrdered(call -> read(call, current));
  }

  /**
   * Returns the result of the agent's own call with this effect since the workflow stopped. Each
   * answers one step.
   */
  Optional<String> take(Call write) {
    return ownWrites.isEmpty() || !write.isWrite()
        ? Optional.empty()
        : Optional.ofNullable(ownWrites.get(Identity.of(principalOf(write)))).map(Deque::poll);
  }

  /**
   * Whether the agent has made this write since a stop with other inputs, and has yet to be warned.
   */
  boolean wasMadeAfterOtherStop(Call write) {
    return !warned
        && !writesSinceOtherStop.isEmpty()
        && writesSinceOtherStop.contains(Identity.of(principalOf(write)));
  }

  /**
   * The other inputs with which the workflow has stopped, until the agent has been warned of them.
   */
  List<JsonNode> otherInputs() {
    return warned ? List.of() : List.copyOf(otherInputs);
  }

  private void read(Earlier call, Node current) {
    if (!call.tool().equals(current.name())) {
      if ((unfinished || !otherInputs.isEmpty())
          && call.status() == Status.SUCCEEDED
          && !ErrorResults.isErrorShaped(call.result())) {
        noteWrite(call);
      }
      return;
    }
    boolean unmarked =
        call.status() == Status.SUCCEEDED && call.result().startsWith(Account.STOPPED);
    boolean stopped = unmarked || call.status() != Status.SUCCEEDED;
    marksAreLost |= unmarked;
    if (!stopped && !unfinished && otherInputs.isEmpty()) {
      return;
    }
    JsonNode input = Definition.inputOf(call.arguments());
    if (ArgumentJson.canonical(input)
        .equals(ArgumentJson.canonical(Definition.inputOf(current.input())))) {
      unfinished = stopped;
      warned = stopped && (warned || (call.isRead() && call.result().contains(SAME_WRITE)));
      if (!stopped) {
        ownWrites.clear();
        writesSinceOtherStop.clear();
      }
    } else if (!stopped) {
      if (otherInputs.remove(input) && otherInputs.isEmpty()) {
        writesSinceOtherStop.clear();
      }
    } else if (!otherInputs.contains(input)) {
      otherInputs.add(input);
      if (otherInputs.size() > OTHER_INPUTS) {
        otherInputs.remove();
      }
    }
  }

  /** A write with a key is left to the ledger, which also has its result. */
  private void noteWrite(Earlier earlier) {
    Call call = principalOf(live.toolbox().read(new ToolCall(earlier.tool(), earlier.arguments())));
    boolean stands =
        earlier.inThisRun()
            ? live.agent().run().writes().stateOf(call) == WriteState.FINISHED
            : !marksAreLost;
    if (call.isWrite()
        && !call.tool().seemsToRead()
        && !call.tool().policy().write().hasKey()
        && stands) {
      String effect = Identity.of(call);
      if (unfinished) {
        ownWrites.computeIfAbsent(effect, unused -> new ArrayDeque<>()).add(earlier.result());
      }
      if (!otherInputs.isEmpty()) {
        writesSinceOtherStop.add(effect);
      }
    }
  }

  private Call principalOf(Call call) {
    return live.earlierWrites().principalOf(call);
  }
}
