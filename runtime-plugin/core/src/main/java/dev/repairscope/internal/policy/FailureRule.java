package dev.repairscope.internal.policy;

import dev.repairscope.FailureKind;
import dev.repairscope.internal.text.BoundedPattern;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A failure that a person described. It has {@code result} alone, or any of {@code exception},
 * {@code status} and {@code message}, which must then all match.
 *
 * @param exception a simple or qualified class name
 * @param statuses HTTP statuses, of which one must match; empty for any failure
 * @param message searched in exception messages and error-flagged results
 * @param result searched in any result
 * @param kind null for the built-in classification
 * @param place file and line
 */
public record FailureRule(
    @Nullable String exception,
    List<Integer> statuses,
    @Nullable BoundedPattern message,
    @Nullable BoundedPattern result,
    @Nullable FailureKind kind,
    boolean noEffect,
    List<RemedyCall> remedy,
    String place) {

  /** A list key may be left blank, which counts as leaving it out. */
  private static final Map<String, Object> HAS_STATUS =
      Map.of(
          "allOf",
          List.of(
              requires("status"),
              Map.of("properties", Map.of("status", Map.of("not", Map.of("type", "null"))))));

  private static final Map<String, Object> THROWN =
      Map.of("anyOf", List.of(requires("exception"), HAS_STATUS, requires("message")));

  /** What {@link #check} demands of the matchers, in JSON Schema. */
  static final Map<String, Object> CONSTRAINTS =
      Map.of("oneOf", List.of(requires("result"), THROWN));

  private static Map<String, Object> requires(String key) {
    return Map.of("required", List.of(key));
  }

  /** Whether a match can let a call run again that otherwise would not. */
  public boolean grantsRepair() {
    return noEffect || kind == FailureKind.TRANSIENT || !remedy.isEmpty();
  }

  static FailureRule of(Section rule) {
    return new FailureRule(
        rule.find(PolicyKeys.EXCEPTION).orElse(null),
        rule.list(PolicyKeys.STATUS),
        rule.find(PolicyKeys.MESSAGE).orElse(null),
        rule.find(PolicyKeys.RESULT).orElse(null),
        rule.find(PolicyKeys.KIND).orElse(null),
        rule.find(PolicyKeys.NO_EFFECT).orElse(false),
        rule.list(PolicyKeys.REMEDY).stream().map(RemedyCall::of).toList(),
        rule.place().toString());
  }

  static void check(Section section) {
    FailureRule rule = of(section);
    // An empty list would widen the rule to every status.
    section
        .setting(PolicyKeys.STATUS)
        .filter(given -> given.value().isEmpty())
        .ifPresent(
            given -> {
              throw given
                  .place()
                  .error("status is empty; allowed: one HTTP status or a list, such as [409, 423]");
            });
    boolean thrown = rule.exception != null || !rule.statuses.isEmpty() || rule.message != null;
    if (thrown == (rule.result != null)) {
      throw section
          .place()
          .error(
              (thrown ? "this rule has result beside another matcher" : "this rule has no matcher")
                  + "; allowed: result alone, or any of exception, status and message");
    }
    BoundedPattern pattern = rule.result != null ? rule.result : rule.message;
    for (Section call : section.list(PolicyKeys.REMEDY)) {
      call.setting(PolicyKeys.ARGUMENTS)
          .ifPresent(
              given -> RemedyCall.check(given, pattern == null ? List.of() : pattern.groups()));
    }
  }
}
