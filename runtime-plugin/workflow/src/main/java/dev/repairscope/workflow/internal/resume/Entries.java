package dev.repairscope.workflow.internal.resume;

import dev.repairscope.Ledger;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.effect.Identity;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.text.Texts;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One workflow's entries in a ledger: a head that says how far it has come, and the results of its
 * finished steps. All of them are {@code DONE}, since whether a write took effect is the business
 * of the engine's own entry for it. Each method throws if the ledger cannot be reached.
 */
final class Entries {
  private static final int RESULT_LENGTH = 8_000;

  private final Ledger ledger;
  private final Core core;
  private final Instance instance;
  private Ledger.@Nullable Entry head;

  /** Tells this start of the workflow from earlier ones with the same inputs. */
  private String start = "";

  Entries(Ledger ledger, Core core, Instance instance) {
    this.ledger = ledger;
    this.core = core;
    this.instance = instance;
  }

  /** Reads the head, and returns what it says. */
  Optional<String> open() {
    head = storedHead().orElse(null);
    start = head == null ? UUID.randomUUID().toString() : head.idempotencyKey();
    return Optional.ofNullable(head).map(Ledger.Entry::result);
  }

  String start() {
    return start;
  }

  /** Whether the head was written for the same steps and inputs. */
  boolean isSameWork() {
    return head == null || head.fingerprint().equals(instance.fingerprint());
  }

  /** Writes the head, or with null removes it. Returns false if another run has changed it. */
  boolean setHead(@Nullable String text) {
    Ledger.Entry next =
        text == null ? null : entry(instance.id(), "workflow", instance.fingerprint(), text);
    boolean written =
        head != null ? ledger.replace(head, next) : next == null || ledger.claim(next).isEmpty();
    head = written ? next : head;
    return written;
  }

  Optional<Checkpoint> find(String step) {
    return ledger.find(idOf(start, step)).map(Checkpoint::of);
  }

  void put(String step, Checkpoint checkpoint) {
    Ledger.Entry entry =
        entry(idOf(start, step), "step " + step, checkpoint.fingerprint(), checkpoint.text());
    ledger.claim(entry).ifPresent(older -> ledger.replace(older, entry));
  }

  /** Returns whether the step had a result. */
  boolean remove(String step) {
    return ledger.find(idOf(start, step)).filter(entry -> ledger.replace(entry, null)).isPresent();
  }

  /** Reads a step's result without opening, if the head says what the test asks for. */
  Optional<Checkpoint> peek(String step, Predicate<String> headSays) {
    return storedHead()
        .filter(entry -> headSays.test(entry.result()))
        .flatMap(entry -> ledger.find(idOf(entry.idempotencyKey(), step)))
        .map(Checkpoint::of);
  }

  private Optional<Ledger.Entry> storedHead() {
    return ledger
        .find(instance.id())
        .filter(entry -> entry.time().plus(Ledger.RETENTION).isAfter(core.clock().instant()));
  }

  private static String idOf(String start, String step) {
    return Identity.hash(start + " " + step);
  }

  private Ledger.Entry entry(String id, String what, String fingerprint, String result) {
    String stored = Texts.cut(core.masker().error(result), RESULT_LENGTH);
    return new Ledger.Entry(
        id,
        UUID.randomUUID().toString(),
        Ledger.State.DONE,
        Texts.cut(core.masker().mask(instance.scope()), 1_000),
        new ToolCall(what, "{}"),
        true,
        fingerprint,
        start,
        core.clock().instant(),
        stored,
        stored.equals(result));
  }
}
