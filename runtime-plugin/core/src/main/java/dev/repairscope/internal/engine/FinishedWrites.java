package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.effect.Identity;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * The writes that one invocation of a workflow's agent has finished. If it fails, the workflow may
 * invoke the agent again, whose model then asks for them anew. Each answers one such call with its
 * first result. Writes with a key are left to the ledger. Thread-safe.
 */
final class FinishedWrites {
  private static final String NOTE =
      "not run again, because this write took effect before the agent was retried";

  private final String request;
  private final List<FinishedWrites> failedBefore;
  private final Queue<Write> writes = new ConcurrentLinkedQueue<>();
  private final Set<Write> answered = ConcurrentHashMap.newKeySet();

  /** {@code asked} is what the agent sent, which a repair may have changed. */
  private record Write(Call asked, Call ran, Attempt.Succeeded attempt) {
    boolean answers(Call call) {
      return !attempt.running().isUndone()
          && (call.key().equals(asked.key())
              || (call.fits() && Identity.of(call).equals(Identity.of(ran))));
    }
  }

  /** {@code failedBefore} is shared by all invocations of one agent in a run. */
  FinishedWrites(String request, List<FinishedWrites> failedBefore) {
    this.request = request;
    this.failedBefore = failedBefore;
  }

  /** The answer to a call that a failed invocation has already made. */
  Optional<Answer> answer(AgentCall asked) {
    for (FinishedWrites earlier : failedBefore) {
      for (Write write : earlier.writes) {
        if (!earlier.equals(this) && write.answers(asked.call()) && answered.add(write)) {
          asked.withhold(NOTE);
          return Optional.of(
              new Answer(
                  Answer.Kind.ALREADY_DONE, asked.call(), null, write.attempt.text(), NOTE, null));
        }
      }
    }
    return Optional.empty();
  }

  /** Notes what was finished for a call that has been answered, and by its repairs. */
  void add(Repair root) {
    for (Repair part : Stream.concat(root.prerequisites().stream(), Stream.of(root)).toList()) {
      Tool tool = part.original().tool();
      if (tool.writes()
          && !tool.seemsToRead()
          && !tool.policy().write().hasKey()
          && part.hasRun()
          && part.latest() instanceof Attempt.Succeeded success) {
        writes.add(new Write(part.original(), part.intent(success.call()).principal(), success));
      }
    }
  }

  /** Once a retry has completed, the same write is a new effect again, as in a loop's next pass. */
  void end(boolean completed) {
    if (completed) {
      failedBefore.removeIf(earlier -> earlier.request.equals(request));
      failedBefore.forEach(earlier -> earlier.writes.removeAll(answered));
    } else if (!failedBefore.contains(this)) {
      failedBefore.add(this);
    }
  }
}
