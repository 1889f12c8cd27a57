package dev.repairscope.internal.failure;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.policy.FailureRule;
import java.nio.channels.ClosedByInterruptException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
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

  /** What the failure shows of how far the tool got. */
  public enum Progress {
    BREAKER_OPEN,
    BODY_NEVER_RAN,
    /** It ran, and a rule says that this failure has no effect. */
    NO_EFFECT,
    /** One request was turned away for now. The tool may have made others before it. */
    TURNED_AWAY,
    /** The tool or its server said no, in a way that is built in or that a rule describes. */
    SAID_NO,
    /** An exception or an error result of the tool's own, which nothing recognizes. */
    UNRECOGNIZED,
    /** The work may be done, with only the answer lost. */
    UNCERTAIN
  }

  private static final Pattern RATE_LIMIT =
      Pattern.compile("(?i)\\b429\\b|rate.?limit|too many requests|throttl|quota");

  /** A rule with the groups that its pattern captured. */
  public record Match(FailureRule rule, Map<String, String> groups) {}

  public boolean isInterruption() {
    return Causes.any(error, InterruptedException.class, ClosedByInterruptException.class);
  }

  /** Whether a circuit breaker is open, ours or the tool's own, so that a retry is pointless. */
  public boolean meetsOpenBreaker() {
    return progress == Progress.BREAKER_OPEN
        || (error instanceof RecordedError recorded && recorded.thrown().openBreaker())
        || Causes.of(error).anyMatch(KnownErrors.OPEN_BREAKER::isOn);
  }

  /** Whether the tool's service seems to be down. One that is only busy has answered. */
  public boolean isOutage() {
    if (kind != FailureKind.TRANSIENT) {
      return false;
    }
    if (error instanceof RecordedError recorded) {
      return recorded.thrown().outage();
    }
    Diagnosis builtIn = error == null ? Diagnosis.UNKNOWN : FailureKinds.diagnosis(error);
    return switch (builtIn) {
      case ANSWER_LOST, NEVER_SENT -> true;
      case BUSY, OVER_LIMIT, DECLINED, INVALID, FORBIDDEN -> false;
      default -> !RATE_LIMIT.matcher(text).find();
    };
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
    return kind == FailureKind.TRANSIENT ? RetryAfter.of(error, text, clock) : Optional.empty();
  }
}
