package dev.repairscope.internal.engine;

import dev.repairscope.Tokens;
import dev.repairscope.ToolCall;
import java.util.List;

/** What a model answered. A host may keep more in it, and gets the same object back in a prompt. */
public interface Reply {
  String text();

  List<ToolCall> calls();

  Form form();

  /** Whether the reply met the output limit. Its last call may look whole all the same. */
  boolean cutOff();

  Tokens tokens();

  /** How the model gave its calls. */
  enum Form {
    CALLS,
    /** Written as text, with nothing else. */
    TEXT,
    /** Written among other words, which may as well reject them. */
    PROSE
  }
}
