package dev.repairscope.peers;

import dev.repairscope.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One request that passes through several abilities, each of which gets the work so far. */
final class Chain {
  private final Group group;
  private final Visit visit;
  private final List<Peer> writers = new ArrayList<>();

  Chain(Group group, Visit visit) {
    this.group = group;
    this.visit = visit;
  }

  String complete(String request, List<String> abilities) {
    Assignment.Done done = null;
    for (String ability : abilities) {
      String text =
          request
              + (abilities.size() > 1 ? "\n\nYour part: " + ability : "")
              + (done == null ? "" : "\nThe work so far:\n" + done.output().text());
      Assignment step = new Assignment(group, visit, group.task(ability, "", Input.Chat.of(text)));
      try {
        done = step.complete(done == null ? null : done.peer());
      } catch (RuntimeException failure) {
        throw done == null || writers.isEmpty()
            ? failure
            : afterWrites(ability, failure, done.output());
      }
      writers.addAll(step.writers());
    }
    return Objects.requireNonNull(done).output().text();
  }

  /** By itself, a fault such as a rate limit would invite the caller to ask for it all again. */
  private RuntimeException afterWrites(String ability, RuntimeException failure, Output soFar) {
    String message =
        visit
            .core()
            .masker()
            .error(
                Assignment.ranNote(writers)
                    + ". The work so far is "
                    + Texts.quote(soFar.text(), 800)
                    + ". Then "
                    + ability
                    + " failed: "
                    + failure.getMessage());
    RuntimeException told =
        failure instanceof ReviewFailedException review
            ? new ReviewFailedException(message, review.peer(), review.output())
            : new IllegalStateException(message);
    told.initCause(failure);
    return told;
  }
}
