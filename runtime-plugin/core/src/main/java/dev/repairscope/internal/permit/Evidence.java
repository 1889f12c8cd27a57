package dev.repairscope.internal.permit;

import java.util.Collection;
import java.util.List;

/** What has happened in a conversation, as far as it bears on what a repair may do. */
public interface Evidence {
  /** The messages and calls from which a repair may take its values, oldest first. */
  List<Source> sources();

  /** What the conversation has written, is writing or may have written. */
  Collection<Touch> written();

  /** Whether the conversation has also written to resources that are no longer known. */
  boolean hasUnlistedWrites();

  /**
   * A message, or a call with its arguments as {@code input} and its result or error as {@code
   * text}.
   */
  record Source(Kind kind, String tool, String input, String text, boolean failed) {
    public enum Kind {
      INSTRUCTIONS,
      USER,
      AGENT_TEXT,
      AGENT_CALL,
      REMEDY_CALL,
      REPAIR_CALL
    }

    public static Source message(Kind kind, String text) {
      return new Source(kind, "", "", text, false);
    }

    boolean isByPerson() {
      return kind == Kind.INSTRUCTIONS || kind == Kind.USER;
    }
  }
}
