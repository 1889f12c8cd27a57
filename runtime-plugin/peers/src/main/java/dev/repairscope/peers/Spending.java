package dev.repairscope.peers;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.FinishReason;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.FailureKind;
import dev.repairscope.Tokens;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.langchain4j.StandIn;
import dev.repairscope.internal.langchain4j.Usage;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.peers.PeerBreakers.Admission;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls that one task's reviews and corrections need, within its {@link TaskBudget}, and
 * enters each in the tree. A call that is refused or fails gives nothing, and {@link #obstacle}
 * says why.
 */
final class Spending {
  private final Group group;
  private final Visit visit;
  private final Task task;
  private final TaskBudget budget;
  private final Set<Peer> tooSlow = new HashSet<>();
  private @Nullable RuntimeException interruption;
  private Tokens spent = TokenSums.NONE;
  private String obstacle = "";

  /** Whether the latest failure was transient, and so not the fault of its request. */
  private boolean isOutage;

  Spending(Group group, Visit visit, Task task) {
    this.group = group;
    this.visit = visit;
    this.task = task;
    this.budget = new TaskBudget(visit, group.settings().review());
  }

  /** What was spent since this was last asked. */
  Tokens takeSpent() {
    Tokens tokens = spent;
    spent = TokenSums.NONE;
    return tokens;
  }

  /** Why the latest call that gave nothing did so; empty if none did. */
  String obstacle() {
    return obstacle;
  }

  void noteObstacle(String reason) {
    obstacle = reason;
  }

  /** Throws what a call threw when the thread was interrupted, if one did. */
  void requireUninterrupted() {
    if (interruption != null) {
      throw interruption;
    }
  }

  Optional<Opinion> score(Scorer scorer, Submission draft) {
    TreeNode step = beginReview("scorer", draft);
    Optional<Opinion> opinion = Optional.empty();
    try {
      double score =
          budget.score(
              () -> scorer.score(task.ability(), task.input().text(), draft.output().text()));
      if (Opinion.isScore(score)) {
        opinion = Optional.of(new Opinion(score, ""));
      } else {
        obstacle = "the scorer gave " + score + ", which is no score from 0 to 1";
      }
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      noteFailure("the scorer", draft.peer(), e);
    }
    end(step, opinion.map(Opinion::toString), TokenSums.NONE);
    return opinion;
  }

  Optional<Opinion> review(Peer reviewer, Submission draft, List<Opinion> others) {
    ChatModel model = Objects.requireNonNull(reviewer.reviewer);
    ChatRequest request =
        ReviewPrompts.review(model, task, visit.forReviewer(task, draft.output()), others);
    long estimate = Usage.estimate(request);
    if (isRefused(reviewer, () -> budget.limitOnReview(draft, estimate))) {
      return Optional.empty();
    }
    Optional<Admission> admitted = group.reviewBreakers().admit(reviewer, visit.timeout());
    if (admitted.isEmpty()) {
      obstacle = "the model of " + reviewer + " keeps failing";
      return Optional.empty();
    }
    TreeNode step = beginReview(reviewer.name, draft);
    Optional<Output> reply;
    try (Admission admission = admitted.get()) {
      reply =
          call(
              reviewer,
              () -> budget.review(() -> new Worker.Model(model).work(Input.Chat.of(request))));
      if (reply.isPresent()) {
        admission.succeeded();
      } else if (interruption != null) {
        admission.interrupted();
      } else if (isOutage) {
        admission.failed();
      }
    }
    Tokens tokens = count(reply, estimate);
    Optional<Opinion> opinion =
        reply.flatMap(output -> Opinion.parse(output.text(), group.settings().review()));
    budget.reviewed(tokens, opinion.isPresent());
    if (reply.isPresent() && opinion.isEmpty()) {
      obstacle = reviewer + " gave no usable review: " + Texts.quote(reply.get().text(), 200);
    }
    end(step, opinion.map(Opinion::toString), tokens);
    return opinion;
  }

  /** Has a model write in place of a rejected output, as one repair call. */
  Optional<Submission> rewrite(Peer writer, ChatRequest request, Submission rejected) {
    long estimate = Usage.estimate(request);
    if (isRefused(writer, () -> budget.reserveRepair(estimate))) {
      return Optional.empty();
    }
    TreeNode step = visit.begin(writer, task, rejected.step());
    Optional<Output> reply =
        call(writer, () -> repair(writer, Input.Chat.of(request), step, estimate).output());
    Optional<Output> whole = reply.filter(Spending::isWhole);
    if (reply.isPresent() && whole.isEmpty()) {
      obstacle = "the correction by " + writer + " was empty or cut off";
    }
    Tokens tokens = tokensOf(reply, estimate);
    end(step, whole.map(Output::text), tokens);
    return whole.map(output -> new Submission(writer, output, step, tokens));
  }

  /**
   * The work of another peer that does the task again, if the budget allows it. It is one repair
   * call unless the peer is a tool.
   */
  Optional<Supplier<Submission>> redo(Peer peer, Submission rejected) {
    long estimate =
        task.input() instanceof Input.Chat chat && peer.worker instanceof Worker.Model
            ? Usage.estimate(chat.request())
            : 0;
    return isRefused(
            peer,
            () ->
                peer.worker instanceof Worker.Tool
                    ? budget.limitOnRepairTime()
                    : budget.reserveRepair(estimate))
        ? Optional.empty()
        : Optional.of(
            () -> repair(peer, task.input(), visit.begin(peer, task, rejected.step()), estimate));
  }

  private Submission repair(Peer peer, Input input, TreeNode step, long estimate) {
    Tokens tokens = TokenSums.NONE;
    try {
      Output output =
          budget.repair(
              group.reads(peer, task.ability()),
              () -> visit.work(peer, input, step, group.rules(peer, task.ability())));
      tokens = count(Optional.of(output), estimate);
      return new Submission(peer, output, step, tokens);
    } finally {
      budget.repaired(estimate, tokens);
    }
  }

  private Optional<Output> call(Peer peer, Supplier<Output> work) {
    try {
      return Optional.of(work.get());
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      noteFailure("the model of " + peer, peer, e);
      if (e instanceof TaskBudget.OutOfTime) {
        tooSlow.add(peer);
      }
      return Optional.empty();
    }
  }

  /**
   * A checked exception or a bug's error counts too, as throwing it on would lose a finished write.
   */
  private void noteFailure(String who, Peer peer, Throwable error) {
    obstacle = who + " failed: " + error;
    StandIn.Fault fault = group.rules(peer, task.ability()).faultOf(error);
    isOutage = fault.kind() == FailureKind.TRANSIENT;
    if (Thread.currentThread().isInterrupted() || fault.interrupted()) {
      Thread.currentThread().interrupt();
      interruption =
          error instanceof RuntimeException unchecked ? unchecked : new CompletionException(error);
    }
  }

  private Tokens count(Optional<Output> output, long estimate) {
    Tokens tokens = tokensOf(output, estimate);
    spent = TokenSums.of(spent, tokens);
    return tokens;
  }

  /**
   * An estimate of 0 stands for a tool or an agent, whose own model calls are counted as they run.
   */
  private static Tokens tokensOf(Optional<Output> output, long estimate) {
    return estimate > 0 && output.orElse(null) instanceof Output.Reply reply
        ? Usage.orEstimated(reply.response(), estimate)
        : TokenSums.NONE;
  }

  private boolean isRefused(Peer peer, Supplier<Optional<String>> reserve) {
    if (interruption != null || tooSlow.contains(peer)) {
      return true;
    }
    if (visit.run().isAbandoned()) {
      obstacle = "the run has ended";
      return true;
    }
    Optional<String> limit = reserve.get();
    limit.ifPresent(this::noteObstacle);
    limit.ifPresent(group::warnOfLimit);
    return limit.isPresent();
  }

  private TreeNode beginReview(String reviewer, Submission draft) {
    return visit.run().tree().begin(NodeType.REVIEW, reviewer, "", draft.step(), null);
  }

  private void end(TreeNode step, Optional<String> text, Tokens tokens) {
    String shown = text.orElseGet(() -> visit.core().masker().error(obstacle));
    visit
        .run()
        .tree()
        .end(step, text.isPresent() ? Status.SUCCEEDED : Status.FAILED, shown, tokens);
  }

  private static boolean isWhole(Output output) {
    return !output.text().isBlank()
        && !(output instanceof Output.Reply reply
            && reply.response().finishReason() == FinishReason.LENGTH);
  }
}
