package dev.repairscope.internal.engine;

import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.engine.Attempt.Failed;
import dev.repairscope.internal.permit.Edit;
import dev.repairscope.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The words in which an agent hears what was done on its behalf. Each one costs it tokens. */
final class Notes {
  static final String UNKNOWN =
      Notices.UNKNOWN_OUTCOME + ": the call may have taken effect. Check before you repeat it.";

  private static final int RESULT_LENGTH = 400;
  private static final int VALUE_LENGTH = 200;

  private Notes() {}

  /** The other calls and the changes. A plain retry needs no word. */
  static List<String> whatRan(Repair repair, Function<Attempt, String> outcome) {
    List<String> notes = new ArrayList<>();
    for (Repair prerequisite : repair.prerequisites()) {
      Attempt attempt = prerequisite.latest();
      String ending =
          prerequisite.isInDoubt()
              ? "outcome unknown: "
              : attempt instanceof Failed ? "failed: " : "";
      String arguments = repair.masker().mask(attempt.call().reading().text());
      notes.add(
          "ran "
              + RepairPrompt.call(attempt.call().tool().name(), arguments, RESULT_LENGTH)
              + " -> "
              + ending
              + quoted(repair, attempt, outcome.apply(attempt)));
    }
    Call ran = repair.lastCallOfTool();
    if (repair.original().reading().tree() != null) {
      Edit.between(repair.original(), ran).forEach(edit -> notes.add(describe(edit, repair)));
    } else if (ran.fits()) {
      notes.add("rewrote the unreadable arguments");
    }
    if (!repair.concerns(repair.latest().call())) {
      notes.add(
          "the tool was unavailable, so " + repair.latest().call().tool().name() + " answered");
    }
    if (repair.latest() instanceof Attempt.Succeeded success
        && success.result() instanceof Attempt.Verified verified) {
      notes.add(
          "the reply was lost, but this answer of "
              + verified.read()
              + " shows that the call took effect");
    }
    return notes;
  }

  static List<String> afterFailure(Repair repair, Failed failed) {
    List<String> notes = whatRan(repair, Attempt::text);
    if (repair.attempts().size() > 1) {
      Attempt first = repair.attempts().get(0);
      notes.add("tried " + repair.attempts().size() + " times");
      if (first instanceof Failed before
          && !before.failure().text().equals(failed.failure().text())) {
        notes.add("the first error was " + quoted(repair, first, first.text()));
      }
    }
    repair.limitReached().ifPresent(notes::add);
    // After an unknown outcome a resend is withheld, so the agent is not invited to send one.
    if (repair.limitReached().isEmpty() && !(repair.isInDoubt() && failed.call().isWrite())) {
      failed
          .retryAfter()
          .ifPresent(
              wait -> notes.add("the tool can be tried again in " + wait.toSeconds() + " s"));
    }
    if (repair.isInDoubt()) {
      notes.add(UNKNOWN);
    } else if (failed.ruledOut()) {
      notes.add("it did not take effect");
    }
    return notes;
  }

  /** Once a text is escaped inside another tool's result, no filter would know it again. */
  private static String quoted(Repair repair, Attempt attempt, String text) {
    return Texts.quote(
        repair.masker().error(repair.screen().outcomeOf(attempt, text)), RESULT_LENGTH);
  }

  private static String describe(Edit edit, Repair repair) {
    if (edit.after().isMissingNode()) {
      return "removed " + Texts.quote(edit.field(), VALUE_LENGTH);
    }
    if (Stream.of(edit.field().split("\\."))
        .anyMatch(repair.run().tree().redaction()::isSecretKey)) {
      return "changed " + edit.field();
    }
    String after = Texts.cut(ArgumentJson.write(edit.after()), VALUE_LENGTH);
    return edit.before().isMissingNode()
        ? "set " + edit.field() + " to " + after
        : "changed "
            + edit.field()
            + " from "
            + Texts.cut(ArgumentJson.write(edit.before()), VALUE_LENGTH)
            + " to "
            + after;
  }
}
