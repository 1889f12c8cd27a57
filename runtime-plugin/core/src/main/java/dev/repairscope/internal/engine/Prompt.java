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

  /** A reply of the model, with its calls as they ran. */
  public record Round(Reply reply, List<Outcome> outcomes) {}

  public record Outcome(Call call, String text, boolean failed) {}

  Prompt after(Round round) {
    return new Prompt(
        instructions, task, tools, Stream.concat(rounds.stream(), Stream.of(round)).toList());
  }
}
