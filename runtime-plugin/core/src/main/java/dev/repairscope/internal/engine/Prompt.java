package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a repair model is asked.
 *
 * @param rounds its own earlier replies in this attempt
 */
public record Prompt(String instructions, String task, List<Tool> tools, List<Round> rounds) {

  /** A reply of the model, with its calls as they ran, or with the reason why none did. */
  public record Round(Reply reply, List<Outcome> outcomes, boolean refused) {}

  public record Outcome(Call call, String text, boolean failed) {}

  /** Whether an earlier reply was refused for what it proposed. */
  boolean hasRefusal() {
    return rounds.stream().filter(Round::refused).count() > (hasCallsAsText() ? 1 : 0);
  }

  /** Whether an earlier reply had its calls in its text. The first such reply is always refused. */
  boolean hasCallsAsText() {
    return rounds.stream().anyMatch(round -> round.reply().form() != Reply.Form.CALLS);
  }

  /** Estimates the size of the first request. */
  long estimateTokens() {
    return Texts.estimateTokens(instructions + task)
        + tools.stream().map(Tool::definition).mapToLong(Texts::estimateTokens).sum();
  }

  Prompt after(Round round) {
    return new Prompt(
        instructions, task, tools, Stream.concat(rounds.stream(), Stream.of(round)).toList());
  }
}
