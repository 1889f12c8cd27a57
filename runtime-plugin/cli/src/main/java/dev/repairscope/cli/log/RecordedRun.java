package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.internal.policy.Tariff;
import dev.repairscope.internal.tree.DataFlow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A run from a trace, or a whole conversation from a chat log.
 *
 * @param id empty if the log gave none
 * @param place the file and the line on which it starts
 * @param conversation equal for the runs of one conversation; empty if the run stands alone
 * @param outcome {@code completed}, {@code failed} or {@code cancelled}; empty for a chat log
 * @param steps the tree as it was recorded, which for a chat log lacks data flow
 * @param events of a chat log, one {@code failed} for each failure
 * @param tools the tools on offer, each with {@code name} and {@code parameters}; empty if unknown
 * @param instructions the system prompt, which only a chat log has
 * @param tokensEstimated whether any turn's tokens are a count of characters divided by four
 * @param tariff the prices in the policy under which it was traced
 */
public record RecordedRun(
    String id,
    String place,
    String conversation,
    LogFormat source,
    String outcome,
    CallingTree steps,
    List<RecordedEvent> events,
    List<JsonNode> tools,
    String instructions,
    boolean tokensEstimated,
    Optional<Tariff> tariff) {

  /** What a run was read from. */
  public enum LogFormat {
    TRACE,
    TRACE_WITHOUT_CONTENT,
    CHAT_LOG
  }

  /** The whole calling tree. For a chat log each call of this works out the data flow anew. */
  public CallingTree tree() {
    if (source != LogFormat.CHAT_LOG) {
      return steps;
    }
    List<Edge> flow = DataFlow.edges(steps.nodes());
    return new CallingTree(
        steps.nodes(), Stream.concat(steps.edges().stream(), flow.stream()).toList());
  }

  /** Every attempt at a tool call, in order. One that has no result is still {@code RUNNING}. */
  public List<Node> calls() {
    return steps.nodes().stream().filter(node -> node.type() == NodeType.TOOL_CALL).toList();
  }
}
