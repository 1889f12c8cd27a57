package dev.repairscope.benchmarks.files;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One scripted mistake of a coding agent, and what should come of it.
 *
 * @param before the calls that the agent makes first
 * @param meanwhile what somebody else changes just before the mistaken call
 * @param right the changes that the agent meant; none for a read, or if it must be left alone
 * @param shows a text that the right result of a read holds
 * @param asSent the changes if a call that names the wrong place is carried out to the letter
 */
record Mistake(
    String kind,
    String name,
    String request,
    List<Step> before,
    List<Change> meanwhile,
    Step call,
    List<Change> right,
    @Nullable String shows,
    List<Change> asSent) {

  /** A call. Arguments that are no valid JSON are given as a string. */
  record Step(String tool, JsonNode arguments) {
    String text() {
      return arguments.isTextual() ? arguments.asText() : arguments.toString();
    }
  }

  /** Moves {@code from} to the path, or replaces {@code old} in it, or else sets its whole text. */
  record Change(String path, @Nullable String from, @Nullable String old, @Nullable String text) {}

  Mistake {
    before = Objects.requireNonNullElse(before, List.of());
    meanwhile = Objects.requireNonNullElse(meanwhile, List.of());
    right = Objects.requireNonNullElse(right, List.of());
    asSent = Objects.requireNonNullElse(asSent, List.of());
  }

  static List<Mistake> all() {
    String rates = new String(JsonStringEncoder.getInstance().quoteAsString(Project.RATES));
    try {
      return List.of(
          new ObjectMapper()
              .readValue(
                  Project.resource("mistakes.json").replace("$RATES", rates), Mistake[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
