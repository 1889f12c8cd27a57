package dev.repairscope.workflow.internal.resume;

import dev.repairscope.Ledger;
import dev.repairscope.internal.effect.Identity;
import java.util.List;

/**
 * The result of a finished step, for a later run of the same workflow.
 *
 * @param request a hash of what the step asked for
 * @param whole false if the text was cut or masked when it was stored
 * @param edited whether a model changed the call
 */
public record Checkpoint(String request, Form form, String text, boolean whole, boolean edited) {
  /** How the text is read. The names are stored. */
  public enum Form {
    /** It is what the tool said, and may hold JSON. */
    TEXT,
    JSON,
    /** The write is known to have taken effect, and the text is only the evidence of that. */
    LOST
  }

  /** The hashes that fit beside the flags are still far too long to collide. */
  public static String hash(String text) {
    return Identity.hash(text).substring(0, 48);
  }

  /** What an entry has as its fingerprint. */
  String fingerprint() {
    return request + " " + form + " " + edited;
  }

  static Checkpoint of(Ledger.Entry entry) {
    List<String> parts = List.of(entry.fingerprint().split(" ", -1));
    return new Checkpoint(
        parts.get(0),
        Form.valueOf(parts.get(1)),
        entry.result(),
        entry.resultIsWhole(),
        Boolean.parseBoolean(parts.get(2)));
  }
}
