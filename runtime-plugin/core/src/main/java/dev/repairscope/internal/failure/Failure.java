package dev.repairscope.internal.failure;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.policy.FailureRule;
import java.nio.channels.ClosedByInterruptException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A classified failure.
 *
 * @param text the tool's own words, neither masked nor cut
 * @param error what was thrown, if anything
 * @param match the policy's rule that matched, if one did
 */
public record Failure(
    FailureKind kind,
    Progress progress,
    String text,
    @Nullable Throwable error,
    @Nullable Match match) {

  /** How far the tool got. */
  public enum Progress {
    BREAKER_OPEN,
    BODY_NEVER_RAN,
    /** It ran, and a rule says that this failure has no effect. */
    NO_EFFECT,
    MAY_HAVE_ACTED
  }

  /** A rule with the groups that its pattern captured. */
  public record Match(FailureRule rule, Map<String, String> groups) {}

  public boolean didNothing() {
    return progress != Progress.MAY_HAVE_ACTED;
  }

  /**
   * Whether the tool may have done all its work, with only the answer lost. That can hide behind
   * any built-in kind, as in a card's authorization that timed out, but a kind that a rule sets is
   * final.
   */
  public boolean isInDoubt() {
    boolean ruled = match != null && match.rule().kind() != null;
    return !didNothing()
        && (kind == FailureKind.TRANSIENT
            || isInterruption()
            || (!ruled && error != null && FailureKinds.losesTheAnswer(error)));
  }

  public boolean isInterruption() {
    return Causes.any(error, InterruptedException.class, ClosedByInterruptException.class);
  }

  public boolean isStillRunning() {
    return error instanceof TimeLimitException timeout && timeout.isStillRunning();
  }

  /** The exception as the tool threw it, without LangChain4j's wrapper. */
  public @Nullable Throwable cause() {
    return error == null ? null : ToolErrors.unwrapped(error);
  }

  /** The wait that the tool's server asked for. */
  public Optional<Duration> retryAfter(Clock clock) {
    return kind == FailureKind.TRANSIENT ? Http.retryAfter(error, text, clock) : Optional.empty();
  }
}
