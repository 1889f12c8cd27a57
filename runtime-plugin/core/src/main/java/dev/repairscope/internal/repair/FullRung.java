package dev.repairscope.internal.repair;

import dev.langchain4j.data.message.ChatMessage;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.FailureKind;
import dev.repairscope.RepairEvent;
import dev.repairscope.Tier;
import dev.repairscope.internal.call.Attempt;
import dev.repairscope.internal.call.Attempt.Failed;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.region.RepairRegion;
import dev.repairscope.internal.repair.Refusal.Reach;
import dev.repairscope.internal.repair.Repair.Author;
import dev.repairscope.internal.tree.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** FULL: a model that sees only the region may run permitted calls before the failed one. */
final class FullRung implements Rung {
  private static final Logger LOG = LoggerFactory.getLogger(FullRung.class);

  /** Bounds one attempt however generous the budget is. */
  private static final int MAX_REPLIES = 20;

  @Override
  public Tier tier() {
    return Tier.FULL;
  }

  @Override
  public boolean suits(Repair repair, Failed failed) {
    return canHelp(failed)
        && repair.permits(Tier.FULL, failed.call().tool().reads())
        && repair.attemptsAt(this) < repair.policy().full().attempts();
  }

  @Override
  public CompletableFuture<?> attempt(Repair repair, Failed failed) {
    if (repair.site().isProtectedFromRewrite()) {
      throw new Refusal(Reach.RUNG, "a recent rewrite protects this call from another");
    }
    Permission.requireEditable(repair);
    repair.allowance().requireModel();
    List<Node> region = region(repair, failed);
    List<ChatMessage> prompt = RepairPrompt.forFull(repair, failed, region);
    repair.start(Tier.FULL, "an earlier step may be missing or wrong");
    repair
        .site()
        .run()
        .emit(
            new RepairEvent.RegionSelected(
                repair.subject(),
                region.stream().map(Node::id).toList(),
                "selected by " + repair.policy().full().selector()));
    return new Rewrite(repair, prompt, offered(repair, region)).askForReply(1);
  }

  private static boolean canHelp(Failed failed) {
    return failed.kind() == FailureKind.STATE || failed.kind() == FailureKind.ARGUMENTS;
  }

  private static List<Node> region(Repair repair, Failed failed) {
    ToolPolicy.Full full = repair.policy().full();
    try {
      return RepairRegion.select(
          repair.site().agent().tree(),
          failed.step().id(),
          repair.site().engine().estimator(),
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
    Toolbox toolbox = repair.site().toolbox();
    Set<String> inRegion =
        region.stream()
            .filter(node -> node.type() == NodeType.TOOL_CALL)
            .map(Node::name)
            .collect(Collectors.toSet());
    String failedTool = repair.original().tool().name();
    return toolbox.names().stream()
        .sorted()
        .flatMap(name -> toolbox.find(name).stream())
        .filter(
            tool ->
                tool.name().equals(failedTool)
                    || repair.policy().permitsCalling(tool.name())
                    || (tool.reads() && inRegion.contains(tool.name())))
        .toList();
  }

  /** One attempt: a conversation that ends when the failed tool succeeds or cannot go on. */
  private static final class Rewrite {
    private final Repair repair;
    private final List<ChatMessage> messages;
    private final List<Tool> offered;
    private final Set<String> outcomesSeen = new HashSet<>();
    private boolean progressed;

    Rewrite(Repair repair, List<ChatMessage> prompt, List<Tool> offered) {
      this.repair = repair;
      this.messages = new ArrayList<>(prompt);
      this.offered = offered;
      outcomesSeen.add(repair.latest().call().key() + repair.latest().text());
    }

    CompletableFuture<Void> askForReply(int number) {
      progressed = false;
      return Proposal.ask(repair, Tier.FULL, messages, offered)
          .thenCompose(
              proposal -> {
                messages.add(proposal.message());
                return runFrom(proposal, 0);
              })
          .thenCompose(
              ran -> {
                if (isOver()) {
                  return CompletableFuture.completedFuture(null);
                }
                if (!progressed || number == MAX_REPLIES) {
                  throw new Refusal(Reach.RUNG, "the repair is making no progress");
                }
                return askForReply(number + 1);
              });
    }

    private CompletableFuture<Void> runFrom(Proposal proposal, int index) {
      if (isOver() || index == proposal.calls().size()) {
        return CompletableFuture.completedFuture(null);
      }
      return run(proposal.calls().get(index), proposal.step())
          .thenCompose(
              attempt -> {
                if (!isOver()) {
                  progressed |= outcomesSeen.add(attempt.call().key() + attempt.text());
                  messages.add(
                      RepairPrompt.result(
                          proposal.message().toolExecutionRequests().get(index), attempt));
                }
                return runFrom(proposal, index + 1);
              });
    }

    private CompletableFuture<Attempt> run(Call call, Step step) {
      repair.allowance().requireTime(Duration.ZERO);
      if (repair.concerns(call)) {
        return repair.runAgain(call, step, Author.RUNTIME);
      }
      repair.site().run().budget().protect(repair.policy().full().protectCalls());
      return repair
          .runAside(call, step, Author.RUNTIME)
          .thenApply(
              aside -> {
                aside.requireSafeToGoOn();
                return aside.latest();
              });
    }

    /** Whether the call has succeeded, or now fails in a way that is no longer FULL's to repair. */
    private boolean isOver() {
      return !(repair.latest() instanceof Failed failed)
          || !canHelp(failed)
          || Ladder.obstacle(repair, failed).isPresent();
    }
  }
}
