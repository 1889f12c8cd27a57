package dev.repairscope.internal.policy;

import dev.repairscope.internal.text.BoundedPattern;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A read that tells whether a write with an unknown outcome took effect.
 *
 * @param settle how long a lost request may still arrive; zero if there is no {@code notDone}
 */
public record Verify(
    RemedyCall call,
    @Nullable BoundedPattern done,
    @Nullable BoundedPattern notDone,
    Duration settle) {
  /** What {@link #check} demands, in JSON Schema. */
  static final Map<String, Object> CONSTRAINTS =
      Map.of(
          "required",
          List.of("call"),
          "anyOf",
          List.of(Map.of("required", List.of("done")), Map.of("required", List.of("not-done"))),
          "dependencies",
          Map.of("not-done", List.of("settle")));

  /** What the read's answer shows. */
  public enum Finding {
    DONE,
    NOT_DONE,
    NEITHER
  }

  /** An answer that fits both patterns, or that a pattern cannot get through, shows nothing. */
  public Finding read(String answer) {
    try {
      boolean saysDone = done != null && done.find(answer).isPresent();
      boolean saysNotDone = notDone != null && notDone.find(answer).isPresent();
      if (saysDone == saysNotDone) {
        return Finding.NEITHER;
      }
      return saysDone ? Finding.DONE : Finding.NOT_DONE;
    } catch (BoundedPattern.TooCostly e) {
      return Finding.NEITHER;
    }
  }

  static Verify of(Section verify) {
    return new Verify(
        RemedyCall.of(verify),
        verify.find(PolicyKeys.DONE).orElse(null),
        verify.find(PolicyKeys.NOT_DONE).orElse(null),
        verify.find(PolicyKeys.SETTLE).orElse(Duration.ZERO));
  }

  static void check(Section section) {
    Verify verify = of(section);
    if (verify.done == null && verify.notDone == null) {
      throw section.place().error("verify has no pattern; add done, not-done or both");
    }
    if (verify.notDone != null && section.find(PolicyKeys.SETTLE).isEmpty()) {
      throw section
          .place()
          .error(
              "not-done needs settle, because a lost request may arrive after the read; add the longest that it can take, such as settle: 5s");
    }
    section.setting(PolicyKeys.ARGUMENTS).ifPresent(given -> RemedyCall.check(given, List.of()));
  }
}
