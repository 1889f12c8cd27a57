package dev.repairscope.benchmarks.peers;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One step of a task, with an answer that can be checked. */
record Question(Ability ability, long left, long right) {
  private static final Pattern ASKED = Pattern.compile("What is (\\d+) (times|plus) (\\d+)\\?");
  private static final Pattern NUMBER = Pattern.compile("\\d{1,3}(?:,\\d{3}){1,3}+|\\d{1,12}");

  /** The question inside a prompt. */
  static Question in(String prompt) {
    Matcher asked = ASKED.matcher(prompt);
    if (!asked.find()) {
      throw new IllegalArgumentException("The prompt holds no question");
    }
    Ability ability = asked.group(2).equals(Ability.ADD.word) ? Ability.ADD : Ability.MULTIPLY;
    return new Question(ability, Long.parseLong(asked.group(1)), Long.parseLong(asked.group(3)));
  }

  /** The last number of a reply, or 0, which is no question's answer. */
  static long answerIn(@Nullable String reply) {
    return NUMBER
        .matcher(Objects.requireNonNullElse(reply, ""))
        .results()
        .reduce((earlier, later) -> later)
        .map(last -> Long.parseLong(last.group().replace(",", "")))
        .orElse(0L);
  }

  String text() {
    return "What is "
        + left
        + " "
        + ability.word
        + " "
        + right
        + "? End your reply with the number.";
  }

  long answer() {
    return ability == Ability.ADD ? left + right : left * right;
  }
}
