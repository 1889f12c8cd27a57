package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Edge;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.tree.ReplayFacts;
import dev.repairscope.internal.tree.TraceEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Builds the calling tree of one logged conversation. A result fails by its error flag, or else by
 * its {@link ErrorText}.
 */
final class ChatLog {

  private static final int NONE = -1;

  /** What is worked out for each step must fit a 256 MB heap beside the parsed record. */
  static final int MOST_STEPS = 100_000;

  private final List<Node> nodes = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();
  private final List<RecordedEvent> events = new ArrayList<>();
  private final Map<Integer, Message.RequestedCall> unanswered = new LinkedHashMap<>();

  private int request = NONE;
  private int turn = NONE;

  private boolean estimated;
  private boolean hasCalls;

  private ChatLog() {}

  static RecordedRun run(LoggedRequest conversation, LogFormat source) {
    ChatLog log = new ChatLog();
    conversation.messages().forEach(log::add);
    if (!log.hasCalls
        && conversation.messages().stream().anyMatch(Message.Result.class::isInstance)) {
      throw new BadRecord(
          "the conversation has results of tools, but not their calls; log the responses as well as the requests");
    }
    return new RecordedRun(
        conversation.id(),
        conversation.place(),
        conversation.place(),
        source,
        "",
        new CallingTree(log.nodes, log.edges),
        log.events,
        conversation.tools(),
        conversation.instructions(),
        log.estimated,
        Optional.empty());
  }

  private void add(Message message) {
    if (message instanceof Message.Reply reply) {
      addTurn(reply);
    } else if (message instanceof Message.Result result) {
      addResult(result);
    } else {
      int before = Math.max(request, turn);
      request = node(NodeType.REQUEST, "", "", message.text(), Status.SUCCEEDED, TokenSums.NONE);
      link(before, request, EdgeType.FOLLOWS);
      turn = NONE;
    }
  }

  private void addTurn(Message.Reply reply) {
    estimated |= reply.usage() == null;
    hasCalls |= !reply.calls().isEmpty();
    int before = turn;
    NodeType type = reply.calls().isEmpty() ? NodeType.ANSWER : NodeType.MODEL_TURN;
    turn = node(type, "", "", reply.text(), Status.SUCCEEDED, reply.tokens());
    link(request, turn, EdgeType.CALLS);
    link(before, turn, EdgeType.FOLLOWS);
    unanswered.clear();
    for (Message.RequestedCall call : reply.calls()) {
      int id =
          node(
              NodeType.TOOL_CALL,
              call.tool(),
              call.arguments(),
              "",
              Status.RUNNING,
              TokenSums.NONE);
      link(turn, id, EdgeType.CALLS);
      unanswered.put(id, call);
    }
  }

  /** A result whose call has left a windowed memory is passed over. */
  private void addResult(Message.Result result) {
    unanswered.entrySet().stream()
        .filter(call -> result.answers(call.getValue()))
        .map(Map.Entry::getKey)
        .findFirst()
        .ifPresent(
            id -> settle(nodes.get(id), result.text(), Optional.ofNullable(result.failed())));
  }

  private void settle(Node call, String text, Optional<Boolean> flag) {
    int id = call.id();
    unanswered.remove(id);
    boolean failed =
        flag.map(set -> set || ErrorText.saysNo(text))
            .orElseGet(() -> ErrorText.looksLikeError(text));
    Status status = failed ? Status.FAILED : Status.SUCCEEDED;
    nodes.set(
        id,
        new Node(id, call.type(), call.name(), call.input(), text, status, TokenSums.NONE, 0, 0));
    if (failed) {
      ObjectNode fields = Records.JSON.createObjectNode();
      flag.ifPresent(
          set ->
              fields.put(
                  "shown",
                  TraceEncoder.word(set ? ReplayFacts.Shown.FLAGGED : ReplayFacts.Shown.RETURNED)));
      events.add(new RecordedEvent(RecordedEvent.FAILED, id, fields));
    }
  }

  private int node(
      NodeType type, String name, String input, String output, Status status, Tokens tokens) {
    if (nodes.size() == MOST_STEPS) {
      throw new BadRecord(
          "this conversation is past the limit of 100,000 messages and calls; split it");
    }
    nodes.add(new Node(nodes.size(), type, name, input, output, status, tokens, 0, 0));
    return nodes.size() - 1;
  }

  private void link(int from, int to, EdgeType type) {
    if (from != NONE) {
      edges.add(new Edge(from, to, type));
    }
  }
}
