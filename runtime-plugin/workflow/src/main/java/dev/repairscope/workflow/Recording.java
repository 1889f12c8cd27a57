package dev.repairscope.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.workflow.internal.expression.Values;
import dev.repairscope.workflow.internal.replay.Player;
import dev.repairscope.workflow.internal.replay.Tape;
import java.io.IOException;
import java.util.List;

/** A run with all that its tools and models answered, unmasked. Immutable. */
public final class Recording {
  private final Tape tape;

  Recording(Tape tape) {
    this.tape = tape;
  }

  /**
   * Reads what {@link #toJson} wrote.
   *
   * @throws WorkflowException if it is anything else
   */
  public static Recording fromJson(String json) {
    try {
      JsonNode tree = Values.JSON.readTree(json.replaceFirst("^\uFEFF", ""));
      if (tree.path("version").asInt() != Tape.VERSION) {
        throw new WorkflowException(
            "This is no recording of version " + Tape.VERSION + ", which this release reads", null);
      }
      return new Recording(Values.JSON.readerFor(Tape.class).readValue(tree));

    } catch (IOException e) {
      throw new WorkflowException(
          Place.printable(
              "The recording is damaged: " + Texts.cut(String.valueOf(e.getMessage()), 300)),
          e);
    }
  }

  /** The stored form, which carries a version. */
  public String toJson() {
    return Values.JSON.valueToTree(tape).toString();
  }

  /**
   * Interprets the workflow again, with no tool and no model.
   *
   * @return the calls that its steps made, without retries and remedies
   * @throws WorkflowException if any call, question or the ending differs from the recording
   */
  public List<ToolCall> replay() {
    return Player.play(tape);
  }

  Tape tape() {
    return tape;
  }
}
