package dev.repairscope.internal.failure;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.repairscope.FailureKind;
import dev.repairscope.RetryLaterException;
import dev.repairscope.RunFailedException;
import java.io.IOException;
import java.net.SocketException;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.UnresolvedAddressException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.text.ParseException;
import java.time.format.DateTimeParseException;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;

/** The built-in kind of an exception: the first that fits any of its causes. */
public final class FailureKinds {
  // Frameworks that we do not depend on are known by their class names.
  private static final Pattern NOT_AUTHORIZED =
      Pattern.compile(
          "AccessDenied|PermissionDenied|Unauthori[sz]ed|NotAuthori[sz]ed|Unauthenticated|Forbidden"
              + "|Authentication|Authori[sz]ation");
  private static final Pattern TIMED_OUT = Pattern.compile("Time(?:d?O|o)utException$");
  private static final Pattern CONNECTION_LOST =
      Pattern.compile(
          "(?i)connection (?:was |is |prematurely )?(?:reset|refused|closed|timed out)|broken pipe|^timeout$"
              + "|received no bytes|unexpected end of stream|GOAWAY|RST_STREAM|stream was reset"
              + "|failed to respond|premature EOF|EOF reached while reading|terminated the handshake");

  private static final Pattern GRPC_OUTAGE = Pattern.compile("(?:UNAVAILABLE|DEADLINE_EXCEEDED): ");

  private FailureKinds() {}

  public static FailureKind of(Throwable error) {
    if (ToolErrors.unwrapped(error) instanceof RecordedError recorded) {
      return recorded.kind();
    }
    if (isFatal(error)) {
      return FailureKind.FATAL;
    }
    if (Causes.of(error).anyMatch(FailureKinds::concernsArguments)) {
      return FailureKind.ARGUMENTS;
    }
    return isTransient(error) ? FailureKind.TRANSIENT : FailureKind.STATE;
  }

  /** Whether any cause means that the caller stopped hearing, whatever kind comes first. */
  static boolean losesTheAnswer(Throwable error) {
    return isTransient(error)
        || Causes.any(
            error,
            CancellationException.class,
            InterruptedException.class,
            ClosedByInterruptException.class);
  }

  private static boolean isFatal(Throwable error) {
    return Causes.any(
            error,
            Error.class,
            InterruptedException.class,
            ClosedByInterruptException.class,
            CancellationException.class,
            SecurityException.class,
            RunFailedException.class)
        || Causes.anyNamed(error, "dev.langchain4j.guardrail.GuardrailException")
        || hasClassNamed(error, NOT_AUTHORIZED)
        || Http.hasStatus(error, status -> status == 401 || status == 403);
  }

  private static boolean concernsArguments(Throwable cause) {
    // The JDK reports a failed DNS look-up as an illegal argument.
    return (cause instanceof IllegalArgumentException
            && !(cause instanceof UnresolvedAddressException))
        || ToolErrors.isAboutArguments(cause)
        || cause instanceof ParseException
        || cause instanceof DateTimeParseException
        || cause instanceof URISyntaxException
        || cause instanceof JsonProcessingException
        || ToolErrors.isUnreadableJson(cause);
  }

  private static boolean isTransient(Throwable error) {
    return Causes.any(
            error,
            RetryLaterException.class,
            SocketException.class,
            UnknownHostException.class,
            UnresolvedAddressException.class,
            SQLTransientException.class,
            SQLRecoverableException.class)
        || Causes.anyNamed(error, "dev.langchain4j.exception.RetriableException")
        || hasClassNamed(error, TIMED_OUT)
        || Causes.of(error).anyMatch(FailureKinds::isLostConnection)
        || Http.hasStatus(error, status -> status == 408 || status == 429 || status / 100 == 5);
  }

  private static boolean isLostConnection(Throwable cause) {
    String message = cause.getMessage();
    return message != null
        && ((cause instanceof IOException && CONNECTION_LOST.matcher(message).find())
            || GRPC_OUTAGE.matcher(message).lookingAt());
  }

  private static boolean hasClassNamed(Throwable error, Pattern name) {
    return Causes.classes(error).anyMatch(type -> name.matcher(type.getSimpleName()).find());
  }
}
