package dev.repairscope.workflow.internal.resume;

import dev.repairscope.Ledger;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.effect.Identity;
import java.util.List;

/**
 * The result of a finished step, for a later run of the same workflow.
 *
 * @param whole false if the text was cut or masked when it was stored
 * @param edited whether a model changed the call
 */
public record Checkpoint(Request request, Form form, String text, boolean whole, boolean edited) {
  /** How the text is read. The names are stored. */
  public enum Form {
    /** It is what the tool said, and may hold JSON. */
    TEXT,
    JSON,
    /** The write is known to have taken effect, and the text is only the evidence of that. */
    LOST,
    /** The call failed with this error, and its on-error steps went on. */
    FAILED
  }

  /** Hashes of what a step asked for: of the very call or question, and of its effect. */
  public record Request(String exact, String effect) {
    /** Two of these fit into a fingerprint, and are still far too long to collide. */
    private static final int LENGTH = 24;

    public static Request of(Call call) {
      return new Request(hash(call.key()), call.isWrite() ? hash(Identity.of(call)) : "");
    }

    public static Request of(String question) {
      return new Request(hash(question), "");
    }

    private static String hash(String text) {
      return Identity.hash(text).substring(0, LENGTH);
    }
  }

  /** What an entry has as its fingerprint. */
  String fingerprint() {
    return request.exact() + " " + request.effect() + " " + form + " " + edited;
  }

  static Checkpoint of(Ledger.Entry entry) {
    List<String> parts = List.of(entry.fingerprint().split(" ", -1));
    return new Checkpoint(
        new Request(parts.get(0), parts.get(1)),
        Form.valueOf(parts.get(2)),
        entry.result(),
        entry.resultIsWhole(),
        Boolean.parseBoolean(parts.get(3)));
  }
}
