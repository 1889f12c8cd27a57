package dev.repairscope.peers;

import dev.repairscope.internal.langchain4j.StandIn;
import dev.repairscope.peers.PeerBreakers.Admission;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands one task to one peer after another, for as long as that cannot repeat an effect. */
final class Relay {
  private final Group group;
  private final Visit visit;
  private final Task task;
  private final Faults faults;
  private final List<Peer> writers = new ArrayList<>();
  private boolean resends;
  private boolean finishedWrite;

  Relay(Group group, Visit visit, Task task) {
    this.group = group;
    this.visit = visit;
    this.task = task;
    this.faults = new Faults(group.breakers());
  }

  /** Who may take the task, best first. Another attempt at a write goes to its peer alone. */
  List<Peer> route(@Nullable Peer from) {
    boolean mayWrite = !group.mesh().holders(task.ability()).stream().allMatch(this::reads);
    Optional<Peer> writer =
        mayWrite ? visit.writeId(task).flatMap(group.writers()::of) : Optional.empty();
    resends = writer.isPresent();
    return writer
        .map(List::of)
        .orElseGet(
            () -> group.health().route(task, from, peer -> group.mayRepeat(peer, task.ability())));
  }

  /** Has an admitted peer work. Empty if it fails, which {@link #faults} then holds. */
  Optional<Submission> hand(Peer peer, Admission admission, Supplier<Submission> work) {
    if (!reads(peer)) {
      visit.writeId(task).ifPresent(write -> group.writers().begin(write, peer));
      writers.add(peer);
    }
    try {
      Submission draft = work.get();
      faults.answered(admission);
      finishedWrite |= !reads(peer);
      return Optional.of(draft);
    } catch (RuntimeException error) {
      StandIn.Fault fault =
          error instanceof Worker.ErrorResult result
              ? result.fault
              : group.rules(peer, task.ability()).faultOf(error);
      boolean wrote = !reads(peer) && (!fault.didNothing() || visit.hasNestedCalls());
      if (!reads(peer) && !wrote) {
        ruleOut(peer);
      }
      faults.add(peer, admission, error, fault, wrote);
      return Optional.empty();
    }
  }

  Faults faults() {
    return faults;
  }

  /** The peers whose side effects may stand, in the order in which they ran. */
  List<Peer> writers() {
    return writers;
  }

  /** Whether a write has finished, and none has an unknown outcome. */
  boolean hasWritten() {
    return finishedWrite && !faults.inDoubt();
  }

  private void ruleOut(Peer peer) {
    writers.remove(peer);
    visit
        .writeId(task)
        .filter(write -> !resends)
        .ifPresent(
            write -> {
              if (writers.isEmpty()) {
                group.writers().forget(write);
              } else {
                group.writers().begin(write, writers.get(writers.size() - 1));
              }
            });
  }

  private boolean reads(Peer peer) {
    return group.reads(peer, task.ability());
  }
}
