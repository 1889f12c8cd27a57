package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;

/** Reads the events of a logger or a collector that writes JSON, and hands on their lines. */
final class LogEvents {
  private final HttpLog httpLog;
  private String latestTime = "";

  /** How many more events were older than the one before them than were newer. */
  private long backwards;

  LogEvents(HttpLog httpLog) {
    this.httpLog = httpLog;
  }

  static boolean isEvent(JsonNode record) {
    return message(record).isTextual()
        && !(time(record).isEmpty()
            && Fields.first(record, "level", "log.level", "log", "severity").isMissingNode());
  }

  void add(JsonNode event, long line) {
    String time = time(event);
    if (time.length() == latestTime.length()) {
      backwards += Integer.signum(latestTime.compareTo(time));
    }
    latestTime = time;
    String message = message(event).asText();
    if (event.has("stream") && event.path("log").isTextual()) {
      // Docker splits a long line, and only its last piece has the line end.
      boolean isLast = message.endsWith("\n");
      httpLog.readPiece(isLast ? message.stripTrailing() : message, isLast, line);
      return;
    }
    JsonNode fields = fields(event);
    String thread = Fields.text(fields, "thread_name", "threadName", "thread");
    String heading = thread.isEmpty() ? "" : "[" + thread + "] ";
    (heading + message + "\n" + Fields.text(fields, "stack_trace", "exception"))
        .lines()
        .forEach(text -> httpLog.readPiece(text, true, line));
  }

  void endFile(Problems problems) {
    if (backwards > 1) {
      problems.report(
          "the newest event is first, so calls may count more than once; export the oldest first");
    }
  }

  private static JsonNode fields(JsonNode event) {
    return event.has("jsonPayload") ? event.path("jsonPayload") : event;
  }

  private static JsonNode message(JsonNode event) {
    return Fields.first(fields(event), "message", "msg", "MESSAGE", "textPayload", "log");
  }

  private static String time(JsonNode event) {
    return Fields.text(event, "@timestamp", "timestamp", "time", "__REALTIME_TIMESTAMP");
  }
}
