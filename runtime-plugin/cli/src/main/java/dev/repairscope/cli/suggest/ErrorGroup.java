package dev.repairscope.cli.suggest;

import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.internal.failure.Thrown;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The failures of one tool that one rule would match.
 *
 * @param exception the class that was thrown; empty if none was, or if it is too common to tell
 *     anything
 * @param status the HTTP status, or 0
 * @param form the wording; null for any
 */
record ErrorGroup(String tool, String exception, int status, ErrorShape.@Nullable Wording form) {
  private static final Pattern COMMON =
      Pattern.compile("(?:java\\.lang|java\\.io|dev\\.langchain4j)\\..*");
  private static final Pattern CLASS_NAME = Pattern.compile("[\\w$.]{1,300}");

  static ErrorGroup of(RecordedCall failed, ErrorShape error) {
    List<Thrown.Cause> causes = failed.thrown().map(Thrown::causes).orElse(List.of());
    int status =
        causes.stream().flatMap(cause -> Stream.ofNullable(cause.status())).findFirst().orElse(0);
    String exception =
        causes.stream()
            .flatMap(cause -> cause.classes().stream().limit(1))
            .filter(name -> CLASS_NAME.matcher(name).matches() && !COMMON.matcher(name).matches())
            .findFirst()
            .orElse("");
    return new ErrorGroup(failed.tool(), status == 0 ? exception : "", status, error.form());
  }

  /** Whether its class or its status tells it apart without its wording. */
  boolean isTyped() {
    return !exception.isEmpty() || status != 0;
  }

  /** The same class or status with any wording, or without those any result that says no. */
  ErrorGroup withAnyWording() {
    return new ErrorGroup(tool, exception, status, null);
  }
}
