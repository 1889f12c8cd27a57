package dev.repairscope.internal.failure;

import dev.repairscope.FailureKind;
import dev.repairscope.RunFailedException;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.arguments.Reading;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.ToolResult;
import dev.repairscope.internal.failure.Failure.Match;
import dev.repairscope.internal.failure.Failure.Progress;
import dev.repairscope.internal.policy.FailureRule;
import dev.repairscope.internal.text.BoundedPattern;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides whether a call failed and how, by the policy's rules and then the built-in kinds. */
public final class Classifier {
  private static final Logger LOG = LoggerFactory.getLogger(Classifier.class);

  /** What LangChain4j's MCP client returns, as a success, when it gives up waiting. */
  private static final String MCP_TIMEOUT = "There was a timeout executing the tool";

  private Classifier() {}

  /** The failure of a call that does not fit, and so never runs. */
  public static Failure ofUnfit(Call call) {
    if (call.reading() instanceof Reading.Unusable unusable) {
      String reason = unusable.reason();
      return new Failure(FailureKind.FATAL, Progress.BODY_NEVER_RAN, reason, null, null);
    }
    String text =
        call.faults().stream()
            .map(Fault::message)
            .collect(Collectors.joining("; ", "Invalid arguments, so the tool did not run: ", ""));
    return new Failure(FailureKind.ARGUMENTS, Progress.BODY_NEVER_RAN, text, null, null);
  }

  public static Failure ofOpenBreaker(Tool tool) {
    String text =
        tool.name()
            + " keeps failing and is not being called for now (its circuit breaker is open).";
    return new Failure(FailureKind.TRANSIENT, Progress.BREAKER_OPEN, text, null, null);
  }

  /** A result fails by its error flag or by a rule, never by a guess from its text. */
  public static @Nullable Failure ofResult(Tool tool, ToolResult result) {
    String text = result.text();
    boolean flagged = result.isError();
    if (!flagged && tool.kind() == Tool.Kind.MCP && text.equals(MCP_TIMEOUT)) {
      return new Failure(FailureKind.TRANSIENT, Progress.UNCERTAIN, text, null, null);
    }
    for (FailureRule rule : tool.policy().failures()) {
      BoundedPattern pattern = rule.result() != null || !flagged ? rule.result() : rule.message();
      Optional<Match> match =
          pattern == null || rule.exception() != null
              ? Optional.empty()
              : find(rule, pattern, text);
      if (match.isPresent()) {
        return ruled(match.get(), FailureKind.STATE, Progress.UNRECOGNIZED, text, null);
      }
    }
    return flagged ? new Failure(FailureKind.STATE, Progress.UNRECOGNIZED, text, null, null) : null;
  }

  public static Failure ofError(Tool tool, Throwable error) {
    boolean neverRan = rejectedBeforeBody(tool, error);
    Failure builtIn =
        new Failure(
            neverRan ? FailureKind.ARGUMENTS : FailureKinds.of(error),
            neverRan
                ? Progress.BODY_NEVER_RAN
                : FailureKinds.losesTheAnswer(error) ? Progress.UNCERTAIN : Progress.UNRECOGNIZED,
            ToolErrors.text(error),
            error,
            null);
    // No rule can know that a call which we walked away from did nothing.
    if (error instanceof TimeLimitException
        || builtIn.isInterruption()
        || Causes.any(error, RunFailedException.class)) {
      return builtIn;
    }
    return tool.policy().failures().stream()
        .flatMap(rule -> match(rule, tool, error).stream())
        .findFirst()
        .map(match -> ruled(match, builtIn.kind(), builtIn.progress(), builtIn.text(), error))
        .orElse(builtIn);
  }

  /** LangChain4j's own executor wraps whatever a body throws, so anything else came before it. */
  private static boolean rejectedBeforeBody(Tool tool, Throwable error) {
    return ToolErrors.isAboutArguments(error)
        || (tool.kind() == Tool.Kind.METHOD
            && (error instanceof IllegalArgumentException || ToolErrors.isUnreadableJson(error)));
  }

  private static Failure ruled(
      Match match, FailureKind builtIn, Progress progress, String text, @Nullable Throwable error) {
    FailureRule rule = match.rule();
    return new Failure(
        Objects.requireNonNullElse(rule.kind(), builtIn),
        progressUnder(rule, progress),
        text,
        error,
        match);
  }

  private static Optional<Match> match(FailureRule rule, Tool tool, Throwable error) {
    BoundedPattern result = rule.result();
    if (result != null) {
      // The MCP client turns an error result into an exception.
      boolean wasResult = tool.kind() == Tool.Kind.MCP && ToolErrors.isAboutExecution(error);
      return wasResult ? find(rule, result, ToolErrors.text(error)) : Optional.empty();
    }
    String exception = rule.exception();
    if (exception != null && !isOfClass(error, exception)) {
      return Optional.empty();
    }
    BoundedPattern message = rule.message();
    return message == null
        ? Optional.of(new Match(rule, Map.of()))
        : Causes.of(ToolErrors.unwrapped(error))
            .flatMap(cause -> Stream.ofNullable(cause.getMessage()))
            .flatMap(text -> find(rule, message, text).stream())
            .findFirst();
  }

  private static boolean isOfClass(Throwable error, String name) {
    return ToolErrors.unwrapped(error) instanceof RecordedError recorded
        ? recorded.isNamed(name)
        : Causes.classes(error).anyMatch(type -> isNamed(type, name));
  }

  private static boolean isNamed(Class<?> type, String name) {
    return name.equals(type.getName())
        || name.equals(type.getSimpleName())
        || name.equals(type.getCanonicalName());
  }

  private static Optional<Match> find(FailureRule rule, BoundedPattern pattern, String text) {
    try {
      return pattern.find(text).map(groups -> new Match(rule, groups));
    } catch (BoundedPattern.TooCostly e) {
      LOG.warn("{}: the pattern was too costly and counts as no match. Simplify it.", rule.place());
      return Optional.empty();
    }
  }

  private static Progress progressUnder(FailureRule rule, Progress builtIn) {
    if (builtIn == Progress.BODY_NEVER_RAN) {
      return builtIn;
    }
    if (rule.noEffect()) {
      return Progress.NO_EFFECT;
    }
    if (rule.kind() == FailureKind.TRANSIENT) {
      return builtIn == Progress.TURNED_AWAY ? builtIn : Progress.UNCERTAIN;
    }
    return rule.kind() != null || builtIn == Progress.UNRECOGNIZED ? Progress.SAID_NO : builtIn;
  }
}
