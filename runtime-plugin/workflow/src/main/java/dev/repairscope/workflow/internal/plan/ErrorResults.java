package dev.repairscope.workflow.internal.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.text.Spelling;
import dev.repairscope.workflow.internal.expression.Expression;
import dev.repairscope.workflow.internal.expression.Values;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A result such as {@code {"success":false}} is a failure, unless the workflow looks at it. */
public final class ErrorResults {
  private static final Set<String> FLAGS = Set.of("success", "succeeded", "successful", "ok");
  private static final Set<String> ERRORS =
      Set.of("error", "errors", "iserror", "errorcode", "errormessage");
  private static final Set<String> STATES = Set.of("status", "state", "result", "outcome");
  private static final Set<String> BAD_STATES =
      Set.of("error", "fail", "failed", "failure", "declined", "denied", "rejected");
  private static final Pattern ERROR_TEXT =
      Pattern.compile("(?i)\\s*+(?:error|failed|failure|declined)\\s*+(?::|$)");

  private ErrorResults() {}

  /** Whether a tool's answer says that it failed. */
  public static boolean isErrorShaped(String result) {
    return ERROR_TEXT.matcher(result).lookingAt()
        || Values.parse(result).filter(ErrorResults::saysFailed).isPresent();
  }

  private static boolean saysFailed(JsonNode result) {
    boolean failed = false;
    for (Map.Entry<String, JsonNode> member : result.properties()) {
      String key = Spelling.fold(member.getKey());
      JsonNode value = member.getValue();
      String word = value.asText().toLowerCase(Locale.ROOT);
      if (FLAGS.contains(key) && (word.equals("true") || word.equals("false"))) {
        return word.equals("false");
      }
      failed |=
          ERRORS.contains(key)
              && (value.isContainerNode()
                  ? !value.isEmpty()
                  : !Set.of("", "null", "false", "0", "none").contains(word));
      failed |= STATES.contains(key) && BAD_STATES.contains(word);
    }
    return failed;
  }

  /**
   * Whether the steps after a call look at its result in time. One that only passes on a field of
   * it, or quotes it after the next effect, would go on as if the call had worked.
   *
   * @param steps the call, and all that is left
   */
  public static boolean isRead(List<Step> steps, Predicate<Step> acts) {
    Set<String> names = new HashSet<>(steps.get(0).outputs());
    List<Step> later = steps.stream().skip(1).flatMap(Step::all).toList();
    // What a read returns is data, whatever its shape, and the last result is the answer.
    boolean reads = !acts.test(steps.get(0));
    if (reads && later.isEmpty()) {
      return true;
    }
    boolean inTime = true;
    for (Step step : later) {
      if (decisions(step).anyMatch(condition -> !Collections.disjoint(condition.names(), names))) {
        return true;
      }
      boolean uses = !Collections.disjoint(step.inputs(), names);
      if (uses && step.action() instanceof Action.Assign && !reads) {
        names.addAll(step.outputs());
      } else if (uses
          && (reads
              || (inTime && step.expressions().anyMatch(read -> showsFailure(read, names))))) {
        return true;
      }
      inTime &= !(step.action() instanceof Action.Invoke && acts.test(step));
    }
    return false;
  }

  private static Stream<Expression> decisions(Step step) {
    return Stream.of(
            step.condition(),
            step.until(),
            step.action() instanceof Action.Check check ? check.condition() : null)
        .filter(Objects::nonNull);
  }

  private static boolean showsFailure(Expression expression, Set<String> names) {
    return expression.names().stream()
        .filter(names::contains)
        .anyMatch(
            name -> {
              List<String> fields = expression.fieldsOf(name, false).map(Spelling::fold).toList();
              return fields.isEmpty()
                  || Stream.of(FLAGS, ERRORS, STATES)
                      .anyMatch(keys -> !Collections.disjoint(keys, fields));
            });
  }
}
