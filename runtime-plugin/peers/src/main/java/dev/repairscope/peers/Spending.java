package dev.repairscope.peers;

import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.output.FinishReason;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.Tokens;
import dev.repairscope.internal.engine.RepairBudget;
import dev.repairscope.internal.langchain4j.Usage;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.TreeNode;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Makes the calls that one task's reviews and corrections need, within the run's budget, and enters
 * each in the tree. A call that is refused or fails gives nothing, and {@link #obstacle} says why.
 */
final class Spending {
  private final Group group;
  private final Visit visit;
  private final Task task;
  private final Settings.ReviewSettings settings;
  private final RepairBudget budget;
  private Tokens spent = Tokens.NONE;
  private String obstacle = "";

  Spending(Group group, Visit visit, Task task) {
    this.group = group;
    this.visit = visit;
    this.task = task;
    this.settings = group.settings().review();
    this.budget = visit.run().budget();
  }

  /** What was spent since this was last asked. */
  Tokens takeSpent() {
    Tokens tokens = spent;
    spent = Tokens.NONE;
    return tokens;
  }

  /** Why the latest call that gave nothing did so; empty if none did. */
  String obstacle() {
    return obstacle;
  }

  void noteObstacle(String reason) {
    obstacle = reason;
  }

  Optional<Opinion> score(Scorer scorer, Submission draft) {
    TreeNode step = beginReview("scorer", draft);
    Optional<Opinion> opinion = Optional.empty();
    try {
      double score = scorer.score(task.ability(), task.input().text(), draft.output().text());
      if (Opinion.isScore(score)) {
        opinion = Optional.of(new Opinion(score, ""));
      } else {
        obstacle = "the scorer gave " + score + ", which is no score from 0 to 1";
      }
    } catch (RuntimeException e) {
      obstacle = "the scorer failed: " + e;
    }
    end(step, opinion.map(Opinion::toString), Tokens.NONE);
    return opinion;
  }

  Optional<Opinion> review(Peer reviewer, Submission draft, List<Opinion> others) {
    ChatModel model = Objects.requireNonNull(reviewer.reviewer);
    ChatRequest request = ReviewPrompts.review(model, task, draft.output(), others);
    long estimate = Usage.estimate(request);
    if (isRefused(() -> budget.reserveForReview(estimate, settings.share()))) {
      return Optional.empty();
    }
    TreeNode step = beginReview(reviewer.name, draft);
    Answer answer =
        call(reviewer, estimate, () -> new Worker.Model(model).work(Input.Chat.of(request)));
    Optional<Opinion> opinion =
        answer.output.flatMap(reply -> Opinion.parse(reply.text(), settings));
    if (answer.output.isPresent() && opinion.isEmpty()) {
      obstacle =
          reviewer + " gave no usable review: " + Texts.quote(answer.output.get().text(), 200);
    }
    end(step, opinion.map(Opinion::toString), answer.tokens);
    return opinion;
  }

  /** Has a model write in place of a rejected output, as one repair call. */
  Optional<Output> rewrite(Peer writer, ChatRequest request, Submission rejected) {
    long estimate = Usage.estimate(request);
    if (isRefused(() -> reserveRepair(estimate))) {
      return Optional.empty();
    }
    TreeNode step = visit.begin(writer, task, rejected.step());
    Answer answer = call(writer, estimate, () -> visit.work(writer, Input.Chat.of(request), step));
    Optional<Output> whole = answer.output.filter(Spending::isWhole);
    if (answer.output.isPresent() && whole.isEmpty()) {
      obstacle = "the correction by " + writer + " was empty or cut off";
    }
    end(step, whole.map(Output::text), answer.tokens);
    return whole;
  }

  /**
   * Has another peer do the task again. That is one repair call unless the peer is a tool.
   *
   * @throws RuntimeException what the peer throws
   */
  Optional<Submission> redo(Peer peer, Submission rejected) {
    long estimate =
        task.input() instanceof Input.Chat chat && peer.worker instanceof Worker.Model
            ? Usage.estimate(chat.request())
            : 0;
    if (isRefused(
        () -> peer.worker instanceof Worker.Tool ? timeLimit() : reserveRepair(estimate))) {
      return Optional.empty();
    }
    TreeNode step = visit.begin(peer, task, rejected.step());
    Answer answer = metered(estimate, () -> visit.work(peer, task.input(), step));
    return answer.output.map(output -> new Submission(peer, output, step, answer.tokens));
  }

  private record Answer(Optional<Output> output, Tokens tokens) {}

  private Answer call(Peer peer, long estimate, Supplier<Output> work) {
    try {
      return metered(estimate, work);
    } catch (RuntimeException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      obstacle = "the model of " + peer + " failed: " + e;
      return new Answer(Optional.empty(), Tokens.NONE);
    }
  }

  /**
   * An estimate of 0 stands for a tool or an agent, whose own model calls are counted as they run.
   */
  private Answer metered(long estimate, Supplier<Output> work) {
    Clock clock = visit.core().clock();
    long start = clock.millis();
    Tokens tokens = Tokens.NONE;
    try {
      Output output = work.get();
      if (estimate > 0 && output instanceof Output.Reply reply) {
        tokens = Usage.orEstimated(reply.response(), estimate);
      }
      return new Answer(Optional.of(output), tokens);
    } finally {
      budget.settle(estimate, tokens);
      budget.spend(Duration.ofMillis(Math.max(0, clock.millis() - start)));
      spent = spent.plus(tokens);
    }
  }

  private Optional<String> reserveRepair(long estimate) {
    return timeLimit().or(() -> budget.reserve(estimate));
  }

  private Optional<String> timeLimit() {
    return budget.timeLeft().compareTo(Duration.ZERO) > 0
        ? Optional.empty()
        : Optional.of("the time budget for repair is used up");
  }

  private boolean isRefused(Supplier<Optional<String>> reserve) {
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
