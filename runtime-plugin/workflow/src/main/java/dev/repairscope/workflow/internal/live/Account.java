package dev.repairscope.workflow.internal.live;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What a workflow has done, in words for the agent that called it. Long lists keep their latest
 * entries.
 */
final class Account {
  static final String STOPPED = "The workflow stopped.";

  private static final int LISTED = 20;
  private static final int LENGTH = 200;

  private final Latest<Effect> effects = new Latest<>();
  private final Latest<String> repairs = new Latest<>();
  private final LiveRun live;
  private int reads;
  private int resumed;

  private record Effect(Call call, String result) {}

  private static final class Latest<T> {
    final Deque<T> entries = new ArrayDeque<>();
    int dropped;

    void add(T entry) {
      entries.add(entry);
      if (entries.size() > LISTED) {
        entries.remove();
        dropped++;
      }
    }

    String listed(Function<T, String> words) {
      return (dropped == 0 ? "" : dropped + " earlier ones, then ")
          + entries.stream().map(words).collect(Collectors.joining("; "));
    }
  }

  Account(LiveRun live) {
    this.live = live;
  }

  static String describe(Call call) {
    return describe(call.tool().name(), call.reading().text());
  }

  private static String describe(String tool, String arguments) {
    return tool + " " + Texts.cut(arguments, LENGTH);
  }

  void finished(Call call, String result, boolean earlier) {
    if (call.tool().seemsToRead()) {
      reads++;
      return;
    }
    resumed += earlier ? 1 : 0;
    effects.add(new Effect(call, result));
  }

  /** Notes what ran or was changed beyond the workflow as it was written. */
  void repaired(String what) {
    repairs.add(what);
  }

  /** What the agent must hear even if the workflow completed; empty if nothing. */
  String note() {
    List<String> notes = new ArrayList<>();
    if (resumed > 0) {
      notes.add("it resumed, and did not repeat the writes that had finished (" + resumed + ")");
    }
    if (!repairs.entries.isEmpty()) {
      notes.add(repairs.listed(what -> what));
    }
    return String.join("; ", notes);
  }

  /**
   * What finished, what failed and what is left. A run that was {@code barred} before any write
   * knows none of that.
   */
  String ofStop(State state, String failure, boolean barred) {
    if (barred && effects.entries.isEmpty()) {
      return STOPPED + "\nThis call wrote nothing: " + failure;
    }
    List<String> left =
        state.unfinished().stream().flatMap(Step::tools).distinct().limit(LISTED).toList();
    String position = state.unfinished().isEmpty() ? "" : state.next().position().path();
    return STOPPED
        + "\nFinished: "
        + (effects.entries.isEmpty() ? "no write" : effects.listed(this::withResult))
        + (reads == 0 ? "" : "; reads: " + reads)
        + "\nFailed"
        + (position.isEmpty() ? "" : " at step " + position)
        + ": "
        + failure
        + "\nLeft: "
        + (left.isEmpty() ? "no call" : String.join(", ", left));
  }

  /** Both texts are screened whole, since a cut could split what is hidden. */
  private String withResult(Effect effect) {
    String tool = effect.call().tool().name();
    return describe(tool, live.secrets().mask(effect.call().reading().text()))
        + " -> "
        + Texts.quote(
            live.screen().result(effect.call().asToolCall(), false, effect.result()), LENGTH);
  }
}
