package dev.repairscope.benchmarks.simulated;

import dev.repairscope.benchmarks.alfworld.Observation;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call and what the model reads in its result. */
record ObservedCall(Call call, String text, Outcome outcome, @Nullable Sight sight) {
  enum Outcome {
    DONE,
    REFUSED,
    /** The game was out of reach, so the call did nothing. */
    NOT_SENT,
    /** The reply was lost, so the call may have done its work. */
    UNKNOWN,
    /** The task is won or out of steps. */
    TASK_OVER
  }

  /** A receptacle as a result describes it. */
  record Sight(String receptacle, boolean closed, boolean hasDoor, List<String> contents) {}

  private static final Pattern NAME = Pattern.compile("[a-z]+ \\d+");
  private static final Pattern SIGHT =
      Pattern.compile(
          "(On the|The) ([a-z]+ \\d+)(?: is closed|(?: is open. In it)?, you see (.*))");
  private static final Pattern GAME_SPEAKS =
      Pattern.compile("You |On the |The \\w+ \\d|This |There");

  static ObservedCall of(Call call, String text) {
    Matcher seen = SIGHT.matcher(text);
    Sight sight = null;
    if (seen.find()) {
      boolean closed = seen.group(3) == null;
      List<String> contents = closed ? List.of() : namesIn(seen.group(3));
      sight = new Sight(seen.group(2), closed, seen.group(1).equals("The"), contents);
    }
    return new ObservedCall(call, text, outcomeOf(text), sight);
  }

  static List<String> namesIn(String text) {
    return NAME.matcher(text).results().map(MatchResult::group).toList();
  }

  private static Outcome outcomeOf(String text) {
    if (text.contains("task is complete") || text.contains("out of steps")) {
      return Outcome.TASK_OVER;
    }
    if (text.contains("timed out") || text.contains("outcome is unknown")) {
      return Outcome.UNKNOWN;
    }
    if (text.contains("Connection refused")) {
      return Outcome.NOT_SENT;
    }
    return GAME_SPEAKS.matcher(text).lookingAt() && !text.contains(Observation.NOTHING_HAPPENS)
        ? Outcome.DONE
        : Outcome.REFUSED;
  }
}
