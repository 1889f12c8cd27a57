package dev.repairscope.internal.engine;

import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.call.Tool;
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

  /** Whether one of the earlier replies was refused. */
  boolean hasRefusal() {
    return rounds.stream().anyMatch(Round::refused);
  }

  Prompt after(Round round) {
    return new Prompt(
        instructions, task, tools, Stream.concat(rounds.stream(), Stream.of(round)).toList());
  }
}
