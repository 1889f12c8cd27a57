package dev.repairscope.cli.log;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one agent did for one request.
 *
 * @param node the request or the nested agent; null if the log does not have it
 * @param turns the replies of the agent's model
 * @param calls the attempts that have a result, with those of repairs
 * @param withheld the calls that were answered without running
 */
public record UserRequest(
    @Nullable Node node, List<Node> turns, List<RecordedCall> calls, List<Node> withheld) {
  private UserRequest(@Nullable Node node) {
    this(node, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** A run's requests that have calls. The earlier turns in a trace belong to other runs. */
  public static List<UserRequest> in(RecordedRun run) {
    CallingTree tree = run.steps();
    Map<Integer, Node> parents = new HashMap<>();
    Set<Integer> retries = new HashSet<>();
    for (Edge edge : tree.edges()) {
      if (edge.type() == EdgeType.CALLS) {
        parents.put(edge.to(), tree.node(edge.from()));
      } else if (edge.type() == EdgeType.RETRIES) {
        retries.add(edge.to());
      }
    }
    Map<Integer, List<RecordedEvent>> events =
        run.events().stream().collect(Collectors.groupingBy(RecordedEvent::node));

    UserRequest unasked = new UserRequest(null);
    List<UserRequest> requests = new ArrayList<>(List.of(unasked));
    Map<Integer, UserRequest> owners = new HashMap<>();
    for (Node node : tree.nodes()) {
      Node parent = parents.get(node.id());
      UserRequest owner = parent == null ? unasked : owners.getOrDefault(parent.id(), unasked);
      boolean isCall = node.type() == NodeType.TOOL_CALL && node.id() >= 0;
      if (node.type() == NodeType.REQUEST || node.type() == NodeType.AGENT) {
        owner = new UserRequest(node);
        requests.add(owner);
      } else if (node.type() == NodeType.MODEL_TURN || node.type() == NodeType.ANSWER) {
        owner.turns.add(node);
      } else if (isCall && node.status() == Status.WITHHELD) {
        owner.withheld.add(node);
      } else if (isCall && node.status() != Status.RUNNING) {
        boolean byRepair =
            retries.contains(node.id()) || (parent != null && parent.type() == NodeType.REPAIR);
        boolean wentWrong =
            node.status() != Status.SUCCEEDED
                || (run.source() == RecordedRun.LogFormat.TRACE
                    && ErrorText.looksLikeError(node.output()));
        owner.calls.add(
            new RecordedCall(
                node, parent, byRepair, events.getOrDefault(node.id(), List.of()), wentWrong));
      }
      owners.put(node.id(), owner);
    }
    return requests.stream()
        .filter(request -> !request.calls.isEmpty() || !request.withheld.isEmpty())
        .toList();
  }

  /** What the agent was asked. */
  public String text() {
    return node == null ? "" : node.input().isEmpty() ? node.output() : node.input();
  }

  /**
   * An estimate of what the recorded repairs saved, by the id of the repaired call. Without them
   * the agent would have needed one more turn at least, with a prompt like that of its next.
   */
  public Map<Integer, Tokens> sparedByRepairs() {
    return spared(RecordedEvent.REPAIRED, new HashSet<>());
  }

  /**
   * The same for normalized calls, in other turns. The tool might have taken those as they were.
   */
  public Map<Integer, Tokens> sparedByNormalizing() {
    Set<Integer> counted = new HashSet<>();
    spared(RecordedEvent.REPAIRED, counted);
    return spared(RecordedEvent.NORMALIZED, counted);
  }

  private Map<Integer, Tokens> spared(String event, Set<Integer> counted) {
    NavigableMap<Integer, Node> byId = new TreeMap<>();
    turns.forEach(turn -> byId.put(turn.id(), turn));
    Map<Integer, Tokens> spared = new HashMap<>();
    for (RecordedCall call : calls) {
      Node turn = call.author();
      if (turn != null
          && byId.containsKey(turn.id())
          && call.event(event).isPresent()
          && counted.add(turn.id())) {
        Map.Entry<Integer, Node> next = byId.higherEntry(turn.id());
        Tokens prompt = (next == null ? turn : next.getValue()).tokens();
        spared.put(
            call.node().id(), new Tokens(prompt.input(), turn.tokens().output(), prompt.cached()));
      }
    }
    return spared;
  }
}
