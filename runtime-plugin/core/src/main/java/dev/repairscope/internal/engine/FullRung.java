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
import dev.repairscope.internal.text.Excerpt;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** FULL: a model that sees only the region may run permitted calls before the failed one. */
final class FullRung implements Rung {
  /** Each definition costs tokens in every request. */
  private static final int MAX_OTHER_READS = 8;

  private static final Logger LOG = LoggerFactory.getLogger(FullRung.class);

  @Override
  public Tier tier() {
    return Tier.FULL;
  }

  @Override
  public boolean suits(Repair repair, Failed failed) {
    return canHelp(failed)
        && Tiers.mayRewrite(repair.policy())
        && repair.attemptsAt(this) < repair.policy().full().attempts()
        && !isAnswer(repair, failed);
  }

  @Override
  public Plan plan(Repair repair, Failed failed) {
    if (repair.agentCall().protectedFromRewrite()) {
      throw new Refusal(Reach.RUNG, "a recent rewrite protects this call from another");
    }
    Obstacles.requireEditable(repair);
    Plan plan = new Plan().then(Move.CheckBudget.MODEL);
    return plan.decide(
        () -> {
          List<Node> region = region(repair, failed);
          Prompt prompt = prompt(repair, failed, region);
          PriceRule.require(repair, failed, prompt);
          plan.then(
                  new Move.Start(
                      Tier.FULL, Author.REPAIR, "an earlier step may be missing or wrong"))
              .then(
                  new Move.Announce(
                      new RepairEvent.RegionSelected(
                          repair.subject(),
                          region.stream().map(Node::id).toList(),
                          "selected by " + repair.policy().full().selector())));
          new Rewrite(
                  repair,
                  plan,
                  prompt,
                  repair.attemptsAt(this) == repair.policy().full().attempts())
              .askForReply();
        });
  }

  @Override
  public Optional<String> priceObjection(Repair repair, Failed failed) {
    return PriceRule.objection(
        repair, failed, () -> prompt(repair, failed, region(repair, failed)));
  }

  private static Prompt prompt(Repair repair, Failed failed, List<Node> region) {
    return RepairPrompt.forFull(repair, failed, region, offered(repair, failed, region));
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

  /** What is not found may still be created, if the policy names a tool that could do it. */
  static boolean isAnswer(Repair repair, Failed failed) {
    Permit permit = repair.permit();
    return permit.isAnswer(failed.failure().text(), RunEvidence.of(repair))
        && tools(repair)
            .noneMatch(tool -> !tool.reads() && !permit.concerns(tool) && permit.names(tool));
  }

  /**
   * What the policy names, the reads of the region, and the other reads whose definitions are
   * nearest to the failure.
   */
  private static List<Tool> offered(Repair repair, Failed failed, List<Node> region) {
    Set<String> inRegion =
        region.stream()
            .filter(node -> node.type() == NodeType.TOOL_CALL)
            .map(Node::name)
            .collect(Collectors.toSet());
    Permit permit = repair.permit();
    Predicate<Tool> certain =
        tool -> permit.names(tool) || (tool.reads() && inRegion.contains(tool.name()));
    String subject = failed.call().tool().definition() + failed.text();
    Set<String> others =
        tools(repair)
            .filter(certain.negate().and(Tool::reads))
            .map(tool -> Map.entry(tool.name(), Excerpt.overlap(tool.definition(), subject)))
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(MAX_OTHER_READS)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    return tools(repair).filter(certain.or(tool -> others.contains(tool.name()))).toList();
  }

  /** In order of name, so that the start of the request repeats and a provider can cache it. */
  private static Stream<Tool> tools(Repair repair) {
    Toolbox toolbox = repair.agentCall().toolbox();
    return toolbox.names().stream()
        .filter(
            name -> repair.screen().offers(name) || name.equals(repair.original().tool().name()))
        .sorted()
        .flatMap(name -> toolbox.find(name).stream());
  }
}
