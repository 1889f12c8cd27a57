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
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides whether a call failed and how, by the policy's rules and then the built-in kinds. */
public final class Classifier {
  private static final Logger LOG = LoggerFactory.getLogger(Classifier.class);

  /** What LangChain4j's MCP client returns, as a success, when it gives up waiting. */
  private static final String MCP_TIMEOUT = "There was a timeout executing the tool";

  private static final String UNCHECKED = "This result could not be checked for a failure: ";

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
    if (tool.kind() == Tool.Kind.WORKFLOW) {
      return flagged ? ofWorkflow(text, null) : null;
    }
    if (!flagged && tool.kind() == Tool.Kind.MCP && text.equals(MCP_TIMEOUT)) {
      return new Failure(FailureKind.TRANSIENT, Progress.UNCERTAIN, text, null, null);
    }
    try {
      return RuleMatcher.ofResult(tool, result)
          .map(match -> ruled(ofErrorResult(text), match))
          .orElseGet(() -> flagged ? ofErrorResult(text) : null);
    } catch (RuleMatcher.Undecided undecided) {
      return unrepairable(
          flagged
              ? ofErrorResult(text)
              : new Failure(FailureKind.STATE, Progress.UNCERTAIN, UNCHECKED + text, null, null),
          undecided);
    }
  }

  public static Failure ofError(Tool tool, Throwable error) {
    Failure builtIn = builtIn(tool, error);
    if (tool.kind() == Tool.Kind.WORKFLOW || isBeyondRules(builtIn)) {
      return builtIn;
    }
    try {
      return RuleMatcher.ofError(tool, error).map(match -> ruled(builtIn, match)).orElse(builtIn);
    } catch (RuleMatcher.Undecided undecided) {
      return unrepairable(builtIn, undecided);
    }
  }

  /** What an exception is before any rule has its say. */
  static Failure builtIn(Tool tool, Throwable error) {
    String text = ToolErrors.text(error);
    if (error instanceof RecordedError recorded) {
      return new Failure(recorded.thrown().kind(), recorded.thrown().progress(), text, error, null);
    }
    if (tool.kind() == Tool.Kind.WORKFLOW) {
      return ofWorkflow(text, error);
    }
    if (NotRunException.isOf(tool.name(), error)) {
      return new Failure(FailureKind.TRANSIENT, Progress.BREAKER_OPEN, text, error, null);
    }
    return rejectedBeforeBody(tool, error)
        ? new Failure(FailureKind.ARGUMENTS, Progress.BODY_NEVER_RAN, text, error, null)
        : new Failure(FailureKinds.of(error), FailureKinds.progress(error), text, error, null);
  }

  /** No rule can know that a call which we walked away from did nothing. */
  static boolean isBeyondRules(Failure builtIn) {
    Throwable error = builtIn.error();
    return error instanceof RecordedError recorded
        ? recorded.thrown().beyondRules()
        : error instanceof TimeLimitException
            || builtIn.progress() == Progress.BREAKER_OPEN
            || builtIn.isInterruption()
            || Causes.any(error, RunFailedException.class);
  }

  /** The failure that a result is, when it tells a workflow no. */
  public static Failure ofRefusal(String text) {
    Diagnosis diagnosis = KnownErrors.ofErrorResult(text);
    return new Failure(
        diagnosis.kind,
        diagnosis.progress == Progress.UNRECOGNIZED ? Progress.SAID_NO : diagnosis.progress,
        text,
        null,
        null);
  }

  private static Failure ofErrorResult(String text) {
    Diagnosis diagnosis = KnownErrors.ofErrorResult(text);
    return new Failure(diagnosis.kind, diagnosis.progress, text, null, null);
  }

  /** Each step has been classified and repaired, and running the workflow again resumes it. */
  private static Failure ofWorkflow(String text, @Nullable Throwable error) {
    return new Failure(FailureKind.FATAL, Progress.SAID_NO, text, error, null);
  }

  /** LangChain4j's own executor wraps whatever a body throws, so anything else came before it. */
  private static boolean rejectedBeforeBody(Tool tool, Throwable error) {
    return (ToolErrors.isAboutArguments(error) && !ToolErrors.hasErrorCode(error))
        || (tool.kind() == Tool.Kind.METHOD
            && (error instanceof IllegalArgumentException || ToolErrors.isUnreadableJson(error)));
  }

  private static Failure ruled(Failure builtIn, Match match) {
    FailureRule rule = match.rule();
    return new Failure(
        Objects.requireNonNullElse(rule.kind(), builtIn.kind()),
        progressUnder(rule, builtIn.progress()),
        builtIn.text(),
        builtIn.error(),
        match);
  }

  /** Only {@code no-effect} can turn a lost answer into a known one. A rule's kind cannot. */
  private static Progress progressUnder(FailureRule rule, Progress builtIn) {
    if (rule.noEffect() && builtIn != Progress.BODY_NEVER_RAN) {
      return Progress.NO_EFFECT;
    }
    boolean forNow = rule.kind() == FailureKind.TRANSIENT;
    return switch (builtIn) {
      case SAID_NO -> forNow ? Progress.TURNED_AWAY : Progress.SAID_NO;
      case UNRECOGNIZED -> forNow ? Progress.UNCERTAIN : Progress.SAID_NO;
      default -> builtIn;
    };
  }

  /** The rule may or may not apply, so the failure keeps the doubts of both readings. */
  private static Failure unrepairable(Failure builtIn, RuleMatcher.Undecided undecided) {
    LOG.warn(
        "A failure gets no repair, because a rule cannot be checked. {}", undecided.getMessage());
    boolean lost = progressUnder(undecided.rule, builtIn.progress()) == Progress.UNCERTAIN;
    return new Failure(
        FailureKind.FATAL,
        lost ? Progress.UNCERTAIN : builtIn.progress(),
        builtIn.text(),
        builtIn.error(),
        null);
  }
}
