package dev.repairscope.internal.repair;

import dev.langchain4j.data.message.ChatMessage;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Failure.Progress;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.repair.Repair.Author;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** ARG: one small model call that may change the failed call's arguments and nothing else. */
final class ArgRung implements Rung {
  private static final int MAX_SOURCES = 4;
  private static final int MAX_EARLIER_REQUESTS = 3;

  @Override
  public Tier tier() {
    return Tier.ARG;
  }

  @Override
  public boolean suits(Repair repair, Failed failed) {
    boolean byDefault =
        failed.call().tool().reads() || failed.failure().progress() == Progress.BODY_NEVER_RAN;
    String arguments = failed.call().reading().text();
    // The model must send back every argument, so it must be able to see them all.
    return failed.kind() == FailureKind.ARGUMENTS
        && repair.site().host().forModel(arguments).equals(arguments)
        && repair.permits(Tier.ARG, byDefault)
        && repair.attemptsAt(this) < repair.policy().argAttempts();
  }

  @Override
  public CompletableFuture<?> attempt(Repair repair, Failed failed) {
    Permission.requireEditable(repair);
    repair.allowance().requireModel();
    List<Tool> offered = List.of(failed.call().tool());
    List<ChatMessage> prompt = RepairPrompt.forArg(repair, failed, evidence(repair, failed));
    repair.start(Tier.ARG, "the arguments are at fault");
    return Proposal.ask(repair, Tier.ARG, prompt, offered)
        .thenCompose(
            proposal -> repair.runAgain(proposal.calls().get(0), proposal.step(), Author.RUNTIME));
  }

  /** The results that the call's values came from, and what the user said in the last turns. */
  private static List<Node> evidence(Repair repair, Failed failed) {
    CallingTree tree = repair.site().agent().tree();
    Set<Integer> users = Set.copyOf(List.of(repair.subject().node(), failed.step().id()));
    Stream<Node> sources =
        tree.edges().stream()
            .filter(edge -> edge.type() == EdgeType.DATA_FLOW && users.contains(edge.to()))
            .map(edge -> tree.node(edge.from()))
            .distinct();
    Stream<Node> requests =
        tree.nodes().stream().filter(node -> node.id() < 0 && node.type() == NodeType.REQUEST);
    return Stream.concat(latest(sources, MAX_SOURCES), latest(requests, MAX_EARLIER_REQUESTS))
        .distinct()
        .sorted(Comparator.comparingInt(Node::id))
        .toList();
  }

  private static Stream<Node> latest(Stream<Node> nodes, int count) {
    return nodes.sorted(Comparator.comparingInt(Node::id).reversed()).limit(count);
  }
}
