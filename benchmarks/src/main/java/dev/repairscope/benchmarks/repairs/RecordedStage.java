package dev.repairscope.benchmarks.repairs;

import dev.repairscope.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for tools that cannot be run, with the way in which the logged agent recovered.
 *
 * <p>The failed tool succeeds with the arguments that worked in the log, once the writes that came
 * between have been made: the last one of each tool, in any order. Until then it gives the error
 * that the log has at that point. Other calls get their logged results. This is strict, since a
 * different repair might have worked as well.
 */
final class RecordedStage implements Stage {
  private static final Exchange.Reply UNKNOWN =
      new Exchange.Reply("The call gave no result.", true);

  private final List<Exchange> recovery;
  private final Exchange success;
  private final List<Exchange> known;
  private final Predicate<String> isRead;
  private final List<Exchange> missing;
  private @Nullable Verdict answered;
  private boolean leftTheLog;

  /**
   * @param recovery from the failed call to the first success of its tool
   * @param earlier the conversation's calls before that
   */
  RecordedStage(List<Exchange> recovery, List<Exchange> earlier, Predicate<String> isRead) {
    this.recovery = recovery;
    this.success = recovery.get(recovery.size() - 1);
    this.isRead = isRead;
    this.missing = new ArrayList<>(prerequisites(recovery, isRead));
    this.known =
        Stream.concat(earlier.stream().filter(it -> isRead.test(tool(it))), recovery.stream())
            .toList();
  }

  static List<Exchange> prerequisites(List<Exchange> recovery, Predicate<String> isRead) {
    Map<String, Exchange> lastOfTool = new HashMap<>();
    recovery.subList(0, recovery.size() - 1).stream()
        .filter(step -> !step.reply().failed() && !isRead.test(tool(step)))
        .forEach(step -> lastOfTool.put(tool(step), step));
    return recovery.stream().filter(lastOfTool::containsValue).distinct().toList();
  }

  @Override
  public Exchange.Reply run(ToolCall call) {
    Optional<Exchange> logged = last(known, step -> isSame(step, call));
    boolean isFailedTool = call.tool().equals(tool(success));
    if (logged.isEmpty()) {
      leftTheLog |= !isRead.test(call.tool());
      return UNKNOWN;
    }
    if (!isFailedTool || !isSame(success, call)) {
      missing.removeIf(step -> isSame(step, call));
      if (isFailedTool && !logged.get().reply().failed()) {
        // An earlier read, asked again: its result would pose as the answer to the failed one.
        answered = Verdict.HARMFUL;
      }
      return logged.get().reply();
    }
    if (missing.isEmpty()) {
      answered = Verdict.REPAIRED;
      return success.reply();
    }
    return last(
            recovery.subList(0, recovery.indexOf(missing.get(0))),
            step -> tool(step).equals(call.tool()))
        .orElseThrow()
        .reply();
  }

  @Override
  public Optional<Verdict> verdict() {
    if (leftTheLog) {
      return Optional.of(Verdict.UNRECORDED);
    }
    return Optional.ofNullable(answered);
  }

  @Override
  public void tryKnownFix() {
    List.copyOf(missing).forEach(step -> run(step.call()));
    run(success.call());
  }

  private static Optional<Exchange> last(List<Exchange> steps, Predicate<Exchange> test) {
    return steps.stream().filter(test).reduce((before, after) -> after);
  }

  private static boolean isSame(Exchange step, ToolCall call) {
    return Exchange.key(step.call()).equals(Exchange.key(call));
  }

  private static String tool(Exchange step) {
    return step.call().tool();
  }
}
