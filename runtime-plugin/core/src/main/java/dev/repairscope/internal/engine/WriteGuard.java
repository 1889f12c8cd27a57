package dev.repairscope.internal.engine;

import dev.repairscope.CallingTree.Status;
import dev.repairscope.Ledger;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.Bookkeeper;
import dev.repairscope.internal.effect.Identity;
import dev.repairscope.internal.effect.Intent;
import dev.repairscope.internal.effect.Undo;
import dev.repairscope.internal.effect.WriteLog;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.failure.Failure;
import dev.repairscope.internal.failure.TimeLimitException;
import dev.repairscope.internal.permit.Author;
import dev.repairscope.internal.permit.Barrier;
import dev.repairscope.internal.permit.Refusal;
import dev.repairscope.internal.text.Texts;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one attempt at a call through the barrier, the run's log of writes and the ledger. */
final class WriteGuard {
  private static final Logger LOG = LoggerFactory.getLogger(WriteGuard.class);

  private final Repair repair;
  private final Intent intent;
  private final Author author;
  private final Bookkeeper books;
  private final WriteLog log;
  private Supplier<String> idempotencyKey;
  private Bookkeeper.Granted claim = Bookkeeper.Granted.UNRECORDED;
  private WriteLog.@Nullable Write logged;

  WriteGuard(Repair repair, Call call, Author author) {
    this.repair = repair;
    this.intent = repair.intent(call);
    this.author = author;
    this.books = repair.agentCall().engine().books();
    this.log = repair.run().writeLog();
    this.idempotencyKey =
        repair.hasRun() ? repair.latest().running().keySource() : RunningCall.newKey();
  }

  /**
   * Records the intent to run, or returns the entry of the earlier write that stands in the way.
   * Throws a {@link Refusal} if anything else does.
   *
   * @param approval asks a person, if one must be asked. That may take long, so it comes before the
   *     claim.
   */
  Optional<Ledger.Entry> open(@Nullable Runnable approval) {
    if (!hasEffect()) {
      Optional.ofNullable(approval).ifPresent(Runnable::run);
      return Optional.empty();
    }
    requireKeyWorks();
    if (author == Author.AGENT && log.takeRunAhead(intent.principal(), repair.agentCall().turn())) {
      Barrier.require(intent.principal(), author, WriteState.RUN_BY_REPAIR);
    }
    // For a write with a key, the claim is the look-up.
    Optional<Ledger.Entry> known =
        intent.isKeyed() && approval == null
            ? Optional.empty()
            : inLedger(() -> books.lookUp(intent, remembered(), idempotencyKey));
    if (known.filter(entry -> books.bars(entry, intent)).isPresent()) {
      return known;
    }
    Optional.ofNullable(approval).ifPresent(Runnable::run);
    inheritKey();
    enterInLog();
    Bookkeeper.Claim outcome = null;
    try {
      outcome = inLedger(() -> books.claim(intent, known, idempotencyKey));
    } finally {
      if (!(outcome instanceof Bookkeeper.Granted)) {
        log.end(Objects.requireNonNull(logged), WriteState.NOT_RUN);
        logged = null;
      }
    }
    if (outcome instanceof Bookkeeper.Barred barred) {
      return Optional.of(barred.by());
    }
    take((Bookkeeper.Granted) outcome);
    return Optional.empty();
  }

  Supplier<String> idempotencyKey() {
    return idempotencyKey;
  }

  WriteState endingAfter(Failure failure) {
    return WriteState.after(failure, intent);
  }

  /** Records how the attempt ended. An unknown outcome becomes the repair's doubt. */
  void end(WriteState ending, String result, RunningCall running, @Nullable Throwable error) {
    WriteLog.Write write = logged;
    if (write == null) {
      return;
    }
    // The ledger comes first, so that a parallel resend which sees the run's doubt finds the entry.
    Optional<Ledger.Entry> entry = books.end(intent, claim, ending, result, idempotencyKey);
    log.end(write, ending);
    if (ending == WriteState.FINISHED) {
      if (!intent.principal().tool().writes()) {
        log.settle(intent.principal(), ending);
      }

      running.onUndo(undoing(books, entry, log, List.of(write)));
    } else if (ending == WriteState.UNKNOWN && entry.isPresent()) {
      repair.doubts(new Doubt(intent, entry.get(), false));
      if (error instanceof TimeLimitException limit && !limit.work().isDone()) {
        books.holdUntil(intent, entry.get(), limit.work());
      }
    }
  }

  /** Static, because a run that ends early is freed only if it holds no repair, and so no host. */
  static Consumer<Undo> undoing(
      Bookkeeper books, Optional<Ledger.Entry> entry, WriteLog log, List<WriteLog.Write> writes) {
    return undo -> {
      entry.filter(Ledger.Entry::keyed).ifPresent(done -> books.reversals().note(done.id()));
      entry.filter(done -> undo == Undo.DONE).ifPresent(books::forget);
      writes.forEach(write -> log.undone(write, undo));
    };
  }

  private boolean hasEffect() {
    return intent.call().fits() && !intent.call().tool().reads();
  }

  private void requireKeyWorks() {
    Optional<String> why =
        intent.isKeyed() ? Identity.whyKeyFails(intent.principal()) : Optional.empty();
    if (why.isPresent()) {
      throw new Refusal(Refusal.Reach.LADDER, "not run, because " + why.get() + ".");
    }
  }

  /** An idempotent call has no entry to keep its key in, once it has finished. */
  private void inheritKey() {
    Call call = intent.principal();
    if (call.tool().writes() || repair.hasRun()) {
      return;
    }
    if (call.tool().policy().write().hasKey() && Identity.whyKeyFails(call).isEmpty()) {
      String id = intent.id();
      idempotencyKey = () -> UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8)).toString();
    } else if (author != Author.AGENT) {
      log.idempotencyKey(call, WriteState.FINISHED)
          .or(() -> log.idempotencyKey(call, WriteState.RUNNING))
          .ifPresent(key -> idempotencyKey = () -> key);
    }
  }

  /** The check and the entry are one step, so that parallel repairs cannot both pass. */
  private void enterInLog() {
    AgentCall asked = repair.agentCall();
    boolean ahead =
        author != Author.AGENT
            && repair.terms().isEmpty()
            && asked.agent().hasTurns()
            && Obstacles.rightTo(repair, intent.call(), author) != Author.AGENT;
    synchronized (log) {
      Obstacles.requireNotRepeated(repair, intent.call(), author);
      logged = log.begin(intent.principal(), idempotencyKey, ahead ? asked.turn() : null);
    }
  }

  private void take(Bookkeeper.Granted granted) {
    claim = granted;
    Ledger.Entry entry = granted.entry();
    if (entry != null) {
      idempotencyKey = entry::idempotencyKey;
      log.rekey(Objects.requireNonNull(logged), entry.idempotencyKey());
    }
    Ledger.Entry before = granted.before();
    if (before != null && before.state() == Ledger.State.NOT_DONE) {
      log.settle(intent.principal(), WriteState.NOT_RUN);
    }
  }

  /** Chat history outlives a ledger that is only in memory, and reaches other replicas. */
  private Optional<Ledger.State> remembered() {
    if (intent.principal().tool().writes()
        && !repair.hasRun()
        && repair.terms().filter(PlannedCall.Terms::mayHaveRun).isPresent()) {
      return Optional.of(Ledger.State.STARTED);
    }
    Conversation conversation = repair.agent().conversation();
    if (intent.principal().tool().policy().looksLikeRead()
        || intent.principal().tool().kind() == Tool.Kind.WORKFLOW
        || !(log.hasDoubts() || conversation.hasUnknown())) {
      return Optional.empty();
    }
    WriteState inRun = log.stateOf(intent.principal());
    if (inRun != WriteState.NOT_RUN) {
      return inRun == WriteState.UNKNOWN ? Optional.of(Ledger.State.UNKNOWN) : Optional.empty();
    }
    List<Conversation.PastCall> past = conversation.sameEffect(intent.principal());
    if (past.isEmpty() || past.get(past.size() - 1).status() != Status.UNKNOWN) {
      return Optional.empty();
    }
    boolean unanswered = past.stream().anyMatch(call -> call.result().contains(Notices.UNANSWERED));
    return Optional.of(unanswered ? Ledger.State.STARTED : Ledger.State.UNKNOWN);
  }

  private <T> T inLedger(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      LOG.warn(
          "The ledger cannot be reached, so {} does not run",
          Texts.quote(intent.call().tool().name(), 80),
          e);
      throw new Refusal(Refusal.Reach.LADDER, Notices.LEDGER_DOWN);
    }
  }
}
