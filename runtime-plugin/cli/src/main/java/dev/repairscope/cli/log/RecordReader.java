package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.tree.Gap;
import dev.repairscope.internal.tree.TraceEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells what each JSON object of one file is, and makes runs of them. */
final class RecordReader {
  /** Past this many characters, loose messages start a new conversation at the next request. */
  private static final int LONG_CONVERSATION = 4_000_000;

  private final Problems problems;
  private final Consumer<RecordedRun> runs;
  private final ToolSets toolSets;
  private final Conversations conversations;
  private final HttpLog httpLog;
  private final LogEvents events;
  private final OtlpLog otlpLog;
  private final List<JsonNode> messages = new ArrayList<>();
  private long firstMessageLine;
  private long messagesLength;
  private @Nullable GrowingConversation unanswered;
  private Gap gaps = Gap.NONE;

  RecordReader(
      Path file, Problems problems, Consumer<RecordedRun> runs, Conversations conversations) {
    this.conversations = conversations;
    this.problems = problems;
    this.runs = runs;
    this.toolSets = new ToolSets(file, problems);
    this.httpLog = new HttpLog(this, problems);
    this.events = new LogEvents(httpLog);
    this.otlpLog = new OtlpLog(conversations, problems, runs);
  }

  Conversations conversations() {
    return conversations;
  }

  HttpLog httpLog() {
    return httpLog;
  }

  void accept(JsonNode record, long line, long length) {
    try {
      UnreadFormats.providersCall(record).ifPresent(call -> problems.report(line, call));
      boolean isResponse = unanswered != null && record.has("stop_reason");
      if (MessageParser.isMessage(record) && !record.has("messages") && !isResponse) {
        UnreadFormats.refuseMessage(record);
        addMessage(record, line, length);
      } else {
        endMessages();
        read(record, line);
      }
    } catch (BadRecord e) {
      problems.report(line, e);
    }
  }

  /** Reads the body of a request, which may be wrapped together with its response. */
  LoggedRequest request(JsonNode record, long line) {
    JsonNode body = LoggedRequest.body(record).orElseThrow(() -> UnreadFormats.of(record));
    return LoggedRequest.of(
        body, record.path("id").asText(""), problems.place(line), toolSets.of(record, body));
  }

  /** Ends the conversation that loose messages have made so far. */
  void endMessages() {
    if (messages.isEmpty()) {
      return;
    }
    try {
      conversations.add(
          LoggedRequest.of(
              "", problems.place(firstMessageLine), MessageParser.parse(messages), List.of(), ""));
    } catch (BadRecord e) {
      problems.report(firstMessageLine, e);
    }
    messages.clear();
  }

  /** Drops the messages of a list that starts on a line that turned out to be broken. */
  void dropMessagesOf(long line) {
    if (firstMessageLine == line) {
      messages.clear();
    }
  }

  /** {@code isWhole} is false if the text ended early, which may be why it has no request. */
  void endFile(boolean isWhole) {
    endMessages();
    if (httpLog.endFile() && isWhole) {
      problems.report(
          "this is neither a JSON conversation nor LangChain4j's log of requests; for that, build the model with logRequests(true) and logResponses(true)");
    }
    events.endFile(problems);
    otlpLog.endFile();
    if (!gaps.equals(Gap.NONE)) {
      problems.report("the trace has gaps (" + gaps.describe() + ")");
    }
  }

  private void read(JsonNode record, long line) {
    GrowingConversation asked = unanswered;
    unanswered = null;
    if (TraceDecoder.isTrace(record)) {
      TraceDecoder.gap(record)
          .ifPresentOrElse(
              gap -> gaps = gaps.plus(gap),
              () -> runs.accept(TraceDecoder.run(record, problems.place(line))));
    } else if (Span.isExport(record)) {
      otlpLog.add(record, line);
    } else if (LogEvents.isEvent(record) && !record.has("messages") && !record.has("request")) {
      events.add(record, line);
    } else if (LogEvents.isEvent(record.at("/events/0"))) {
      record.path("events").forEach(event -> events.add(event, line));
    } else if (LoggedRequest.body(record).isPresent()) {
      GrowingConversation conversation = conversations.add(request(record, line));
      JsonNode response = Fields.first(record, "response");
      LoggedResponse.of(response.isObject() ? response : record)
          .ifPresentOrElse(
              found -> conversations.answer(conversation, found), () -> unanswered = conversation);
    } else {
      LoggedResponse response =
          LoggedResponse.of(record).orElseThrow(() -> UnreadFormats.of(record));
      if (asked == null) {
        throw UnreadFormats.named(
            "a response without its request, which alone holds the tools' results");
      }
      conversations.answer(asked, response);
    }
  }

  private void addMessage(JsonNode message, long line, long length) {
    if ((messagesLength > LONG_CONVERSATION && MessageParser.isUser(message))
        || messagesLength > TraceEncoder.LONGEST_RECORD
        || messages.size() >= ChatLog.MOST_STEPS / 2) {
      endMessages();
    }
    if (messages.isEmpty()) {
      firstMessageLine = line;
      messagesLength = 0;
    }
    unanswered = null;
    messages.add(message);
    messagesLength += length;
  }
}
