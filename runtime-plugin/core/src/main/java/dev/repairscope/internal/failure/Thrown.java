package dev.repairscope.internal.failure;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.call.Tool;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trace keeps of an exception: all by which the engine or a failure rule could judge it.
 *
 * @param causes the exception and its causes, outermost first
 * @param kind its kind before any rule
 * @param progress how far the tool got, before any rule
 * @param retryAfter the wait that the tool's server asked for
 * @param outage whether it counts towards a circuit breaker, if it is transient
 * @param openBreaker whether the tool's own circuit breaker is open
 * @param beyondRules whether no failure rule applies to it, as to an interruption
 */
public record Thrown(
    List<Cause> causes,
    FailureKind kind,
    Failure.Progress progress,
    @Nullable Duration retryAfter,
    boolean outage,
    boolean openBreaker,
    boolean beyondRules) {

  /**
   * One exception of a chain.
   *
   * @param classes its class and superclasses
   * @param status its HTTP status
   */
  public record Cause(List<String> classes, @Nullable String message, @Nullable Integer status) {}

  /** {@code clock} tells when it was thrown, since a server may name the time to come back. */
  public static Thrown of(Tool tool, Throwable error, Clock clock) {
    Failure builtIn = Classifier.builtIn(tool, error);
    List<Cause> causes =
        Causes.of(error)
            .map(
                cause ->
                    new Cause(
                        Causes.lineage(cause)
                            .filter(type -> type != Object.class)
                            .map(Class::getName)
                            .toList(),
                        cause.getMessage(),
                        HttpStatus.of(cause).orElse(null)))
            .toList();
    return new Thrown(
        causes,
        builtIn.kind(),
        builtIn.progress(),
        RetryAfter.of(error, builtIn.text(), clock).orElse(null),
        new Failure(FailureKind.TRANSIENT, builtIn.progress(), builtIn.text(), error, null)
            .isOutage(),
        builtIn.meetsOpenBreaker(),
        Classifier.isBeyondRules(builtIn));
  }
}
