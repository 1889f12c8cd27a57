package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the raw arguments of one call turned out to be. */
public sealed interface Reading {
  /** The arguments to run, repair or record. */
  String text();

  /** What the arguments mean, as a tree, or null when there is no one object to be read. */
  @Nullable ObjectNode tree();

  /** Fits as sent. The text is the very string that came in. */
  record Valid(String text, ObjectNode tree) implements Reading {}

  /** Rewritten into the one form it can only have meant. Each change is a short phrase. */
  record Normalized(String text, ObjectNode tree, List<String> changes) implements Reading {
    public Normalized {
      changes = List.copyOf(changes);
    }
  }

  /**
   * Does not fit, and a model may mend it. The tree is as normalized as it could be, with nothing
   * dropped. Without a tree, the text is the raw text.
   */
  record Faulty(String text, @Nullable ObjectNode tree, List<Fault> faults) implements Reading {
    public Faulty {
      faults = List.copyOf(faults);
    }
  }

  /** Cut off, several calls run together, or past a limit. The reason is written for the agent. */
  record Unusable(String text, String reason) implements Reading {
    @Override
    public @Nullable ObjectNode tree() {
      return null;
    }
  }
}
