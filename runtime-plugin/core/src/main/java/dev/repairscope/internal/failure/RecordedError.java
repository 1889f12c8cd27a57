package dev.repairscope.internal.failure;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands, in a replay, for an exception whose class is not on this class path. Its public accessors
 * have the names under which a real exception is read.
 */
public final class RecordedError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Thrown thrown;
  private final transient Thrown.Cause own;
  private final String text;

  /** {@code text} is what the agent was told of it. */
  public RecordedError(Thrown thrown, String text) {
    this(thrown, text, 0);
  }

  private RecordedError(Thrown thrown, String text, int depth) {
    super(
        thrown.causes().get(depth).message(),
        depth + 1 < thrown.causes().size() ? new RecordedError(thrown, text, depth + 1) : null,
        false,
        false);
    this.thrown = thrown;
    this.own = thrown.causes().get(depth);
    this.text = text;
  }

  /** Each name by which a failure rule could match this exception. */
  public static List<String> classNames(Throwable error) {
    return Causes.of(error)
        .flatMap(Causes::names)
        .filter(name -> !name.equals(Object.class.getName()))
        .distinct()
        .toList();
  }

  public String messageForLlm() {
    return text;
  }

  public @Nullable Integer statusCode() {
    return own.status();
  }

  public @Nullable Duration retryAfter() {
    return thrown.retryAfter();
  }

  Thrown thrown() {
    return thrown;
  }

  List<String> recordedNames() {
    return own.classes();
  }
}
