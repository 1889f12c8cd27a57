package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.engine.Attempt.Failed;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Permit;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.permit.Refusal.Reach;
import dev.repairscope.internal.permit.Tiers;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.region.RepairRegion;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** FULL: a model that sees only the region may run permitted calls before the failed one. */
final class FullRung implements Rung {
  private static final Logger LOG = LoggerFactory.getLogger(FullRung.class);

  @Override
  public Tier tier() {
    return Tier.FULL;
  }

  @Override
  public boolean suits(Repair repair, Failed failed) {
    return canHelp(failed)
        && Tiers.mayRewrite(repair.policy())
        && repair.attemptsAt(this) < repair.policy().full().attempts();
  }

  @Override
  public Plan plan(Repair repair, Failed failed) {
    if (repair.agentCall().protectedFromRewrite()) {
      throw new Refusal(Reach.RUNG, "a recent rewrite protects this call from another");
    }
    repair.requireEditable();
    Plan plan = new Plan().then(Move.CheckBudget.MODEL);
    return plan.decide(
        () -> {
          List<Node> region = region(repair, failed);
          Prompt prompt = RepairPrompt.forFull(repair, failed, region, offered(repair, region));
          plan.then(
                  new Move.Start(
                      Tier.FULL, Author.REPAIR, "an earlier step may be missing or wrong"))
              .then(
                  new Move.Announce(
                      new RepairEvent.RegionSelected(
                          repair.subject(),
                          region.stream().map(Node::id).toList(),
                          "selected by " + repair.policy().full().selector())));
          new Rewrite(repair, plan, prompt).askForReply();
        });
  }

  static boolean canHelp(Failed failed) {
    return failed.kind() == FailureKind.STATE || failed.kind() == FailureKind.ARGUMENTS;
  }

  private static List<Node> region(Repair repair, Failed failed) {
    ToolPolicy.Full full = repair.policy().full();
    try {
      return RepairRegion.select(
          repair.agent().tree(),
          failed.node().id(),
          repair.agentCall().engine().estimator(),
          full.selector(),
          full.maxNodes(),
          full.maxTokens());
    } catch (RuntimeException e) {
      LOG.warn("No region could be selected, so the failure goes to the agent", e);
      throw new Refusal(Reach.LADDER, "no region could be selected");
    }
  }

  /** In order of name, so that the start of the request repeats and a provider can cache it. */
  private static List<Tool> offered(Repair repair, List<Node> region) {
    Toolbox toolbox = repair.agentCall().toolbox();
    Set<String> inRegion =
        region.stream()
            .filter(node -> node.type() == NodeType.TOOL_CALL)
            .map(Node::name)
            .collect(Collectors.toSet());
    Permit permit = repair.permit();
    return toolbox.names().stream()
        .sorted()
        .flatMap(name -> toolbox.find(name).stream())
        .filter(tool -> permit.names(tool) || (tool.reads() && inRegion.contains(tool.name())))
        .toList();
  }
}
