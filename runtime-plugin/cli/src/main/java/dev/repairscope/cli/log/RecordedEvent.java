package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.Tokens;
import java.util.List;
import java.util.Optional;

/**
 * A decision as a trace holds it. Any kind of event fits, those of later releases too.
 *
 * @param kind the event's class in lower case with hyphens, such as {@code region-selected}
 * @param node the id of the call that it concerns
 * @param fields every component of the event, by name
 */
public record RecordedEvent(String kind, int node, JsonNode fields) {
  public static final String FAILED = "failed";
  public static final String NORMALIZED = "normalized";
  public static final String OBSERVED = "observed";
  public static final String REGION_SELECTED = "region-selected";
  public static final String REPAIRED = "repaired";
  public static final String UNREPAIRED = "unrepaired";

  /** The text of the latest failure among the events of one call. */
  public static Optional<String> errorIn(List<RecordedEvent> events) {
    return events.stream()
        .filter(event -> event.is(FAILED))
        .reduce((before, after) -> after)
        .map(RecordedEvent::reason)
        .filter(text -> !text.isEmpty());
  }

  public boolean is(String otherKind) {
    return kind.equals(otherKind);
  }

  /** Empty in a trace without content. */
  public String reason() {
    return text("reason");
  }

  /** A field that is a word or a number, or else empty. */
  public String text(String field) {
    return fields.path(field).asText("");
  }

  public Tokens tokens() {
    return TraceDecoder.tokens(fields.path("tokens"));
  }
}
