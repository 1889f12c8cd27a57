package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.FailureKind;
import dev.repairscope.Tier;
import dev.repairscope.internal.engine.Attempt.Failed;
import dev.repairscope.internal.failure.Failure.Progress;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Tiers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
    String arguments = failed.call().reading().text();
    // The model must send back every argument, so it must be able to see them all.
    return failed.kind() == FailureKind.ARGUMENTS
        && repair.agent().forModel(arguments).equals(arguments)
        && Tiers.mayEdit(repair.policy(), failed.failure().progress() == Progress.BODY_NEVER_RAN)
        && repair.attemptsAt(this) < repair.policy().argAttempts()
        && repair.permit().leavesSomethingToEdit()
        && !repair.permit().isAnswer(failed.failure().text(), RunEvidence.of(repair));
  }

  @Override
  public Plan plan(Repair repair, Failed failed) {
    Obstacles.requireEditable(repair);
    Plan plan = new Plan().then(Move.CheckBudget.MODEL);
    return plan.decide(
        () -> {
          Prompt prompt = RepairPrompt.forArg(repair, failed, evidence(repair, failed));
          PriceRule.require(repair, failed, prompt);
          plan.then(new Move.Start(Tier.ARG, Author.REPAIR, "the arguments are at fault"));
          Proposal.ask(
              plan,
              repair,
              Tier.ARG,
              prompt,
              repair.attemptsAt(this) == repair.policy().argAttempts(),
              (asked, calls) -> {
                repair.permit().requireInScope(calls.get(0), RunEvidence.of(repair));
                plan.then(new Move.Execute(calls.get(0), Author.REPAIR));
              });
        });
  }

  @Override
  public Optional<String> priceObjection(Repair repair, Failed failed) {
    return PriceRule.objection(
        repair, failed, () -> RepairPrompt.forArg(repair, failed, evidence(repair, failed)));
  }

  /** The results that the call's values came from, and what the user said in the last turns. */
  private static List<Node> evidence(Repair repair, Failed failed) {
    CallingTree tree = repair.agent().tree();
    Set<Integer> users = Set.copyOf(List.of(repair.subject().node(), failed.node().id()));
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
