package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.engine.Conversation.Message;
import dev.repairscope.internal.engine.Conversation.PastCall;
import dev.repairscope.internal.permit.Evidence;
import dev.repairscope.internal.permit.Evidence.Source.Kind;
import dev.repairscope.internal.permit.Touch;
import dev.repairscope.internal.tree.TreeRecorder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The evidence for a repair: the conversation's earlier turns, and the steps of the run.
 *
 * @param wholeResults by node, where the tree may have kept only a part
 */
record RunEvidence(Agent agent, Toolbox toolbox, Map<Integer, String> wholeResults)
    implements Evidence {
  /** The evidence with all that a repair has read itself. */
  static Evidence of(Repair repair) {
    Map<Integer, String> results = new HashMap<>();
    for (Repair prerequisite : repair.prerequisites()) {
      if (prerequisite.latest() instanceof Attempt.Succeeded success) {
        results.put(success.node().id(), success.text());
      }
    }
    return new RunEvidence(repair.agent(), repair.agentCall().toolbox(), results);
  }

  @Override
  public List<Source> sources() {
    List<Source> sources = new ArrayList<>();
    for (Message message : agent.conversation().earlier()) {
      Kind kind =
          message instanceof Message.FromModel
              ? Kind.AGENT_TEXT
              : message instanceof Message.FromUser ? Kind.USER : Kind.INSTRUCTIONS;
      sources.add(Source.message(kind, message.text()));
      callsOf(message).forEach(past -> addPastCall(past, sources));
    }
    sources.add(Source.message(Kind.USER, agent.conversation().request()));
    for (TreeRecorder.Step step : agent.run().tree().steps()) {
      Node node = step.node();
      if (node.type() == NodeType.TOOL_CALL) {
        Kind kind =
            step.byRemedy()
                ? Kind.REMEDY_CALL
                : step.byRepair() ? Kind.REPAIR_CALL : Kind.AGENT_CALL;
        sources.add(
            new Source(
                kind,
                node.name(),
                node.input(),
                wholeResults.getOrDefault(node.id(), node.output()),
                node.status() != Status.SUCCEEDED));
      } else if (node.type() != NodeType.REPAIR && node.type() != NodeType.REVIEW) {
        Kind kind = node.type() == NodeType.REQUEST ? Kind.USER : Kind.AGENT_TEXT;
        Stream.of(node.input(), node.output())
            .filter(text -> !text.isEmpty())
            .forEach(text -> sources.add(Source.message(kind, text)));
      }
    }
    return sources;
  }

  /** A history does not show whether a failed write did nothing, so every write in it counts. */
  @Override
  public Collection<Touch> written() {
    WrittenResources run = agent.run().written();
    Stream<Touch> earlier =
        pastCalls()
            .flatMap(
                past ->
                    Stream.concat(
                        Stream.of(new ToolCall(past.tool(), past.arguments())),
                        StoredNote.callsIn(past.result()).stream()))
            .flatMap(call -> Touch.of(toolOf(call.tool()), call.arguments()).stream());
    return Stream.concat(run.all().stream(), earlier).toList();
  }

  /** History has the call of a saved workflow, but not its steps. */
  @Override
  public boolean hasUnlistedWrites() {
    return pastCalls()
        .map(past -> toolOf(past.tool()))
        .anyMatch(tool -> tool.kind() == Tool.Kind.WORKFLOW && !tool.reads());
  }

  private Stream<PastCall> pastCalls() {
    return Stream.of(agent.run().written().conversation(), agent.conversation())
        .distinct()
        .flatMap(Conversation::pastCalls);
  }

  /** A tool that is no longer on offer is known by the policy alone. */
  private Tool toolOf(String name) {
    return toolbox
        .find(name)
        .orElseGet(() -> Tool.unknown(name, agent.engine().policy().forTool(name, null, null)));
  }

  /**
   * History holds a repaired call as it ran, so its arguments may be a model's and not the agent's.
   * Those of a write had a source, or it would not have run, though the error that gave them is
   * gone. So a write comes before the reads for it.
   */
  private void addPastCall(PastCall past, List<Source> sources) {
    String result = StoredNote.without(past.result());
    Kind kind = result.equals(past.result()) ? Kind.AGENT_CALL : kindOfRepaired(past.tool());
    int first = sources.size();
    for (ToolCall ran : StoredNote.callsIn(past.result())) {
      sources.add(new Source(kindOfRepaired(ran.tool()), ran.tool(), ran.arguments(), "", false));
    }
    sources.add(
        kind == Kind.REMEDY_CALL ? first : sources.size(),
        new Source(kind, past.tool(), past.arguments(), result, past.status() != Status.SUCCEEDED));
  }

  /**
   * History does not tell a remedy from a model's call, but only a model's can carry a made-up
   * value.
   */
  private Kind kindOfRepaired(String name) {
    Tool tool = toolOf(name);
    return tool.kind() == Tool.Kind.UNKNOWN || tool.seemsToRead() || !tool.policy().grounded()
        ? Kind.REPAIR_CALL
        : Kind.REMEDY_CALL;
  }

  private static Stream<PastCall> callsOf(Message message) {
    return message instanceof Message.FromModel reply ? reply.calls().stream() : Stream.empty();
  }
}
