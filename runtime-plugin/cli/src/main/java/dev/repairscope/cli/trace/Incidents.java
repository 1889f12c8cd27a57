package dev.repairscope.cli.trace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.cli.log.ErrorShape;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.RecordedEvent;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.cli.trace.Incident.ArgumentChange;
import dev.repairscope.cli.trace.Incident.Resolution;
import dev.repairscope.internal.tree.TraceEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Works out a run's incidents from its events, and from what the agent did next. */
final class Incidents {
  /** A later call of the tool than this is no longer an answer to the failure. */
  private static final int HORIZON = 12;

  private final Map<Integer, List<RecordedEvent>> events;
  private final List<Incident> found = new ArrayList<>();

  private Incidents(RecordedRun run) {
    events = run.events().stream().collect(Collectors.groupingBy(RecordedEvent::node));
  }

  static List<Incident> of(RecordedRun run) {
    Incidents incidents = new Incidents(run);
    for (UserRequest request : UserRequest.in(run)) {
      List<RecordedCall> own = request.calls().stream().filter(call -> !call.byRepair()).toList();
      for (int index = 0; index < own.size(); index++) {
        incidents.add(
            own.get(index), own.subList(index + 1, Math.min(own.size(), index + HORIZON)));
      }
    }
    incidents.found.sort(Comparator.comparingInt(Incident::node));
    return incidents.found;
  }

  /** An event of any kind in one line: its name, its plain fields and its reason. */
  static String describe(RecordedEvent event) {
    StringJoiner line = new StringJoiner(", ", " (", ")").setEmptyValue("");
    for (Map.Entry<String, JsonNode> field : event.fields().properties()) {
      if (field.getValue().isValueNode()
          && !Set.of("event", "node", "reason").contains(field.getKey())) {
        line.add(field.getKey() + " " + field.getValue().asText());
      }
    }
    return event.kind().replace('-', ' ')
        + line
        + (event.reason().isEmpty() ? "" : ": " + event.reason());
  }

  private void add(RecordedCall call, List<RecordedCall> later) {
    List<RecordedEvent> own = events.getOrDefault(call.node().id(), List.of());
    Optional<RecordedEvent> normalized = last(own, RecordedEvent.NORMALIZED);
    if (!call.failed() && normalized.isEmpty()) {
      return;
    }
    Optional<RecordedEvent> repaired = last(own, RecordedEvent.REPAIRED);
    Optional<RecordedEvent> verdict = repaired.or(() -> last(own, RecordedEvent.UNREPAIRED));
    boolean leftToAgent = call.failed() && repaired.isEmpty();
    List<RecordedCall> retries =
        later.stream()
            .filter(next -> leftToAgent && next.tool().equals(call.tool()))
            .filter(next -> !call.isInSameReplyAs(next))
            .toList();
    Optional<RecordedCall> success = retries.stream().filter(this::workedInTheEnd).findFirst();

    String sent = normalized.map(event -> arguments(event, "sent")).orElse(call.node().input());
    String ran =
        repaired
            .map(event -> arguments(event, "ran"))
            .or(() -> success.map(next -> next.node().input()))
            .orElse(call.node().input());
    Resolution ending = success.isPresent() ? Resolution.RECOVERED : Resolution.UNRESOLVED;
    if (!leftToAgent) {
      ending = call.failed() ? Resolution.REPAIRED : Resolution.NORMALIZED;
    }
    found.add(
        new Incident(
            call.node().id(),
            call.tool(),
            call.kind().map(TraceEncoder::word).orElse(""),
            call.failed() ? call.node().output() : "",
            call.failed() ? form(call) : "",
            ending,
            verdict.map(Incidents::tier).orElse(""),
            verdict.or(() -> normalized).map(RecordedEvent::reason).orElse(""),
            ArgumentChange.between(sent, ran),
            own.stream().filter(Incidents::isStep).map(Incidents::describe).toList(),
            verdict.map(event -> event.tokens().total()).orElse(0L),
            retries.isEmpty() ? 0 : tokensUntil(retries.get(0), call, later),
            last(own, RecordedEvent.REGION_SELECTED)
                .map(
                    event ->
                        event.fields().path("nodes").valueStream().map(JsonNode::asInt).toList())
                .orElse(List.of())));
  }

  private boolean workedInTheEnd(RecordedCall call) {
    return !call.failed()
        || last(events.getOrDefault(call.node().id(), List.of()), RecordedEvent.REPAIRED)
            .isPresent();
  }

  /** Stops at the next failure, which is charged with what follows it, so no turn counts twice. */
  private static long tokensUntil(
      RecordedCall retry, RecordedCall failed, List<RecordedCall> later) {
    Map<Integer, Long> turns = new HashMap<>();
    for (RecordedCall next : later) {
      if (next.author() != null && !failed.isInSameReplyAs(next)) {
        turns.put(next.author().id(), next.author().tokens().total());
      }
      if (next.equals(retry) || next.failed()) {
        break;
      }
    }
    return turns.values().stream().mapToLong(Long::longValue).sum();
  }

  private static boolean isStep(RecordedEvent event) {
    return !event.is(RecordedEvent.FAILED)
        && !event.is(RecordedEvent.REPAIRED)
        && !event.is(RecordedEvent.UNREPAIRED);
  }

  private static String form(RecordedCall call) {
    return call.node().output().isEmpty()
        ? call.thrown()
            .flatMap(thrown -> thrown.causes().get(0).classes().stream().findFirst())
            .orElse("")
        : ErrorShape.of(call).form().toString();
  }

  private static String tier(RecordedEvent verdict) {
    String tier = verdict.text(verdict.is(RecordedEvent.REPAIRED) ? "used" : "granted");
    return tier.equals("none") ? "" : tier.toUpperCase(Locale.ROOT);
  }

  private static String arguments(RecordedEvent event, String field) {
    return event.fields().path(field).path("arguments").asText();
  }

  private static Optional<RecordedEvent> last(List<RecordedEvent> events, String kind) {
    return events.stream().filter(event -> event.is(kind)).reduce((before, after) -> after);
  }
}
