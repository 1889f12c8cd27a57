package dev.repairscope.peers;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.RetryLaterException;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.TreeNode;
import dev.repairscope.peers.Health.Scrutiny;
import dev.repairscope.peers.PeerBreakers.Admission;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The path of one task: route, answer, review, and correct before the output is used. */
final class Assignment {
  private static final Logger LOG = LoggerFactory.getLogger(PeerGroup.class);

  /** The paper's bound for one task. */
  private static final int MAX_REVIEWED = 3;

  private final Group group;
  private final Visit visit;
  private final Task task;
  private final Settings settings;
  private final Spending spending;
  private final Relay relay;
  private @Nullable Rejection rejection;
  private int reviewed;
  private boolean assigned;
  private boolean correctionFailed;

  /**
   * The output to use.
   *
   * @param peer where the task now is
   * @param alsoRan peers with side effects whose output was not used
   */
  record Done(Peer peer, Output output, List<Peer> alsoRan) {}

  private record Rejection(Submission draft, Opinion why) {}

  Assignment(Group group, Visit visit, Task task) {
    this.group = group;
    this.visit = visit;
    this.task = task;
    this.settings = group.settings();
    this.spending = new Spending(group, visit, task);
    this.relay = new Relay(group, visit, task);
  }

  Done complete(@Nullable Peer from) {
    for (Peer peer : relay.route(from)) {
      if (rejection != null && !mayRepeat(peer)) {
        continue;
      }
      Optional<Admission> admission = group.breakers().admit(peer, visit.timeout());
      if (admission.isEmpty()) {
        continue;
      }
      Optional<Output> output = answer(peer, admission.get()).flatMap(this::vet);
      if (output.isPresent()) {
        return new Done(
            peer,
            output.get(),
            relay.writers().stream().filter(other -> !other.equals(peer)).toList());
      }
      if (relay.faults().endTask() || !mayRepeat(peer) || reviewed == MAX_REVIEWED) {
        break;
      }
    }
    throw failure();
  }

  /** Whether a write is known to have finished, whatever became of its output. */
  boolean hasWritten() {
    return relay.hasWritten();
  }

  /** The peers whose side effects may stand. */
  List<Peer> writers() {
    return relay.writers();
  }

  /** Whether no peer was called. */
  boolean isUnassigned() {
    return !assigned;
  }

  private boolean mayRepeat(Peer peer) {
    return group.mayRepeat(peer, task.ability());
  }

  private Optional<Submission> answer(Peer peer, Admission admission) {
    try (admission) {
      Optional<Supplier<Submission>> work =
          rejection == null
              ? Optional.of(() -> firstAnswer(peer))
              : spending.redo(peer, rejection.draft);
      if (work.isEmpty()) {
        return Optional.empty();
      }
      assigned = true;
      Optional<Submission> draft = relay.hand(peer, admission, work.get());
      if (draft.isEmpty()) {
        spending.noteObstacle(peer + " failed: " + relay.faults().latest());
      }
      return draft;
    }
  }

  private Submission firstAnswer(Peer peer) {
    TreeNode step = visit.begin(peer, task, null);
    Output output = visit.work(peer, task.input(), step, group.rules(peer, task.ability()));
    return new Submission(peer, output, step, visit.countAnswer(output));
  }

  /** The draft's output or a correction of it, if either may be used. */
  private Optional<Output> vet(Submission draft) {
    end(draft, Status.SUCCEEDED);
    // A scorer costs no tokens, so trust would save nothing.
    Scrutiny scrutiny =
        group.health().scrutiny(task, draft.peer(), rejection == null && group.scorer() == null);
    if (scrutiny == Scrutiny.TRUSTED) {
      return accept(draft);
    }
    reviewed++;
    List<Peer> reviewers = reviewers(draft, scrutiny);
    Optional<Panel> panel =
        reviewers.isEmpty()
            ? Optional.empty()
            : Optional.of(new Panel(reviewers, draft, spending, settings.review()));
    Scorer scorer = group.scorer();
    Optional<Opinion> opinion =
        scorer != null
            ? spending.score(scorer, draft)
            : panel.flatMap(seated -> seated.judge(scrutiny != Scrutiny.REVIEWER));
    if (opinion.isEmpty()) {
      tell(draft, Verdict.UNREVIEWED, null, spending.obstacle());
      // Only what has no effect can be dropped, since another peer would then do it again.
      if (reads(draft) && !settings.observeOnly()) {
        spending.requireUninterrupted();
        if (scrutiny == Scrutiny.PROBE) {
          return Optional.empty();
        }
      }
      return accept(draft);
    }
    boolean passes = announce(draft, opinion.get());
    if (!reviewers.contains(draft.peer())) {
      record(draft, opinion.get());
    }
    if (passes || settings.observeOnly()) {
      return accept(draft);
    }
    end(draft, Status.FAILED);
    rejection = new Rejection(draft, opinion.get());
    spending.noteObstacle("no other peer could take it over");
    return panel
        .filter(seated -> reads(draft) && !correctionFailed)
        .flatMap(seated -> correct(seated, draft, opinion.get()));
  }

  /** The committee's correction. If that fails too, the next peer starts afresh. */
  private Optional<Output> correct(Panel panel, Submission draft, Opinion why) {
    Optional<Submission> correction = panel.takeOver(task.input(), why);
    if (correction.isEmpty()) {
      return Optional.empty();
    }
    Optional<Opinion> opinion =
        settings.review().adaptive()
            ? panel.reviewing(correction.get()).judge(false)
            : Optional.empty();
    spending.requireUninterrupted();
    if (opinion.isPresent() && settings.review().fails(opinion.get().score())) {
      end(correction.get(), Status.FAILED);
      announce(correction.get(), opinion.get());
      spending.noteObstacle("the correction failed review too");
      correctionFailed = true;
      return Optional.empty();
    }
    tell(draft, Verdict.CORRECTED, why.score(), "taken over by " + panel);
    return Optional.of(correction.get().output());
  }

  private boolean reads(Submission draft) {
    return group.reads(draft.peer(), task.ability());
  }

  /** A normal peer whose neighbours are all out reviews itself, which is better than no review. */
  private List<Peer> reviewers(Submission draft, Scrutiny scrutiny) {
    if (group.scorer() != null) {
      return List.of();
    }
    List<Peer> reviewers =
        group.health().reviewers(task, draft.peer()).stream()
            .filter(group.breakers()::isClosed)
            .sorted(Comparator.comparing(peer -> !group.reviewBreakers().isClosed(peer)))
            .toList();
    if (!reviewers.isEmpty()) {
      return reviewers;
    }
    spending.noteObstacle("no normal neighbour can review it");
    boolean reviewsItself =
        settings.review().adaptive()
            && scrutiny == Scrutiny.REVIEWER
            && draft.peer().reviewer != null
            && group.mesh().holders(task.ability()).size() > 1;
    return reviewsItself ? List.of(draft.peer()) : List.of();
  }

  /** Emits the verdict, and returns whether the output passes. */
  private boolean announce(Submission draft, Opinion opinion) {
    boolean passes = !settings.review().fails(opinion.score());
    tell(draft, passes ? Verdict.ACCEPTED : Verdict.REJECTED, opinion.score(), opinion.toString());
    return passes;
  }

  private void record(Submission draft, Opinion opinion) {
    group
        .health()
        .record(task, draft.peer(), opinion.score())
        .ifPresent(
            change -> {
              Verdict verdict = Verdict.valueOf(change.state().name());
              LOG.atLevel(verdict == Verdict.ISOLATED ? Level.WARN : Level.DEBUG)
                  .log(
                      "{} of {} is now {} for {}: {}",
                      draft.peer(),
                      group.name(),
                      verdict,
                      task.ability(),
                      change.reason());
              tell(draft, verdict, opinion.score(), change.reason());
            });
  }

  private Optional<Output> accept(Submission draft) {
    if (rejection != null) {
      tell(
          rejection.draft,
          Verdict.CORRECTED,
          rejection.why.score(),
          "taken over by " + draft.peer());
    }
    return Optional.of(draft.output());
  }

  private RuntimeException failure() {
    Optional<RuntimeException> fault = relay.faults().reported();
    if (rejection == null || (relay.faults().endTask() && relay.writers().isEmpty())) {
      return fault.orElseGet(
          () ->
              new RetryLaterException(
                  assigned
                      ? "The output of an isolated peer could not be reviewed, and no other peer can take "
                          + task.ability()
                          + " now."
                      : task.ability()
                          + " did not run. No peer can take it now: their circuit breakers are open, or they are isolated.",
                  Duration.ZERO));
    }
    if (relay.writers().isEmpty()) {
      spending.requireUninterrupted();
    }
    Peer peer = rejection.draft.peer();
    String output = rejection.draft.output().text();
    String outcome =
        mayRepeat(peer)
            ? "It was not corrected: " + spending.obstacle() + "."
            : "It was not corrected, as " + peer + " may have side effects.";
    String message =
        "The output of "
            + peer
            + " failed review, where it "
            + rejection.why
            + ". "
            + outcome
            + (relay.writers().isEmpty()
                ? ""
                : " Its output was "
                    + Texts.quote(output, 800)
                    + ". "
                    + ranNote(relay.writers())
                    + ".");
    RuntimeException failed =
        new ReviewFailedException(visit.core().masker().error(message), peer.name, output);
    fault.filter(cause -> relay.faults().inDoubt()).ifPresent(failed::initCause);
    return failed;
  }

  static String ranNote(List<Peer> writers) {
    return "These peers ran, and what they did is not undone: " + writers;
  }

  private void end(Submission draft, Status status) {
    visit.run().tree().end(draft.step(), status, draft.output().text(), draft.tokens());
  }

  private void tell(Submission draft, Verdict verdict, @Nullable Double score, String reason) {
    String said = settings.observeOnly() ? "observed only: " + reason : reason;
    visit
        .run()
        .emit(
            new RepairEvent.PeerJudged(
                visit.subject(task, draft.step()),
                draft.peer().name,
                verdict,
                score,
                spending.takeSpent(),
                visit.core().masker().error(said)));
  }
}
