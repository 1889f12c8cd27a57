package dev.repairscope.cli.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds the requests and responses that LangChain4j's {@code logRequests} and {@code logResponses}
 * write among an application's other lines. A response belongs to the latest request of its thread.
 */
final class HttpLog {
  private static final String REQUEST = "- method:";
  private static final String RESPONSE = "- status code:";
  private static final String URL = "- url:";
  private static final String BODY = "- body:";
  private static final Pattern NO_CHAT =
      Pattern.compile("(?i)embed|moderation|rerank|/images/|/audio/|count_?tokens");
  private static final Pattern THREAD = Pattern.compile("\\[[^\\[\\]:]*+]");
  private static final Pattern STARTS_JSON = Pattern.compile("[\\s\\[]*+(?:\\{|$)");
  private static final Pattern OF_INTEREST =
      Pattern.compile("\"scope(?:Spans|Logs)\"|HTTP re(?:quest|sponse):|' execution failed");
  private static final int MOST_THREADS = 10_000;

  private final RecordReader reader;
  private final Problems problems;
  private final Map<String, GrowingConversation> waiting = new LinkedHashMap<>();
  private final LoggedExceptions exceptions = new LoggedExceptions();
  private final LogLines lines = new LogLines(this::add);
  private long line;
  private String heading = "";
  private @Nullable Entry entry;
  private boolean sawRecord;

  private static final class Entry {
    final String thread;
    final boolean isRequest;
    final long line;
    final StringBuilder body = new StringBuilder();
    boolean inBody;
    boolean isChat = true;

    Entry(String thread, boolean isRequest, long line) {
      this.thread = thread;
      this.isRequest = isRequest;
      this.line = line;
    }
  }

  HttpLog(RecordReader reader, Problems problems) {
    this.reader = reader;
    this.problems = problems;
  }

  /** Whether a file that opens so is a log of text, and not of JSON. */
  static boolean opens(String opening) {
    return opening
            .lines()
            .map(String::stripLeading)
            .anyMatch(line -> line.startsWith(REQUEST) || line.startsWith(RESPONSE))
        || (!opening.isBlank()
            && opening
                .lines()
                .filter(line -> !line.isBlank())
                .noneMatch(line -> STARTS_JSON.matcher(line).lookingAt()));
  }

  void read(LogText text) {
    do {
      line = text.line();
      try {
        lines.add(text.restOfLine());
      } catch (BadRecord tooLong) {
        entry = null;
        problems.report(line, tooLong);
      }
    } while (text.nextLine());
  }

  /** Reads a line, or a piece of one, from the event that stands on that line of the file. */
  void readPiece(String piece, boolean isLast, long lineOfEvent) {
    line = lineOfEvent;
    try {
      lines.add(piece, isLast);
    } catch (BadRecord tooLong) {
      entry = null;
      throw tooLong;
    }
  }

  /** Returns whether the file had lines of a log, and no request or export among them. */
  boolean endFile() {
    endEntry();
    return line > 0 && !sawRecord;
  }

  private void add(String raw) {
    String text = raw.strip();
    if (text.isEmpty()) {
      return;
    }
    if (text.startsWith(REQUEST) || text.startsWith(RESPONSE)) {
      endEntry();
      String thread =
          THREAD
              .matcher(lines.withoutPrefix(heading))
              .results()
              .map(MatchResult::group)
              .collect(Collectors.joining());
      entry = new Entry(thread, text.startsWith(REQUEST), line);
      sawRecord |= entry.isRequest;
    } else if (entry != null && entry.inBody && "\"{}]".indexOf(text.charAt(0)) >= 0) {
      addToBody(entry, text);
    } else if (entry != null && !entry.inBody && text.startsWith("- ")) {
      entry.isChat &= !(text.startsWith(URL) && NO_CHAT.matcher(text).find());
      entry.inBody = text.startsWith(BODY);
      if (entry.inBody) {
        addToBody(entry, text.substring(BODY.length()).strip());
      }
    } else if (entry != null && entry.inBody && Character.isWhitespace(raw.charAt(0))) {
      addToBody(entry, text);
    } else {
      endEntry();
      heading = text.substring(0, Math.min(text.length(), 1_000));
      if (!readRecordIn(text)) {
        exceptions.read(heading);
      }
    }
  }

  /** A line may end in JSON: an export of OpenTelemetry's logging exporter, or an event. */
  private boolean readRecordIn(String text) {
    int start = text.indexOf("{\"");
    if (start < 0 || !OF_INTEREST.matcher(text).find(start)) {
      return false;
    }
    try {
      JsonNode record = Fields.parse(text.substring(start));
      boolean isExport = Span.isExport(record);
      sawRecord |= isExport;
      if (isExport || LogEvents.isEvent(record)) {
        reader.accept(record, line, text.length());
        endEntry();
        return true;
      }
    } catch (IOException e) {
      problems.report(line, e);
    }
    return false;
  }

  private static void addToBody(Entry entry, String text) {
    if (entry.body.length() + text.length() > TraceEncoder.LONGEST_RECORD) {
      throw LogText.tooLong();
    }
    entry.body.append(text);
  }

  private void endEntry() {
    Entry ended = entry;
    entry = null;
    if (ended == null) {
      return;
    }
    GrowingConversation asked = waiting.remove(ended.thread);
    try {
      // A stream's response has no body, and an error's may be a page.
      JsonNode body =
          ended.isChat && ended.body.indexOf("{") == 0
              ? Fields.parse(ended.body.toString())
              : MissingNode.getInstance();
      UnreadFormats.providersCall(body).ifPresent(call -> problems.report(ended.line, call));
      if (ended.isRequest && body.isObject() && !body.has("jsonrpc")) {
        await(
            ended.thread,
            reader
                .conversations()
                .add(reader.request(body, ended.line).flagging(exceptions::include)));
      } else if (!ended.isRequest) {
        respond(asked, body);
      }
    } catch (IOException | BadRecord e) {
      problems.report(ended.line, e);
    }
  }

  private void await(String thread, GrowingConversation conversation) {
    waiting.put(thread, conversation);
    if (waiting.size() > MOST_THREADS) {
      waiting.remove(waiting.keySet().iterator().next());
    }
  }

  private void respond(@Nullable GrowingConversation ofThread, JsonNode body) {
    Optional<LoggedResponse> response = LoggedResponse.of(body);
    GrowingConversation asked = ofThread;
    if (asked == null && response.isPresent() && waiting.size() == 1) {
      asked = waiting.remove(waiting.keySet().iterator().next());
    }
    if (asked != null && response.isPresent()) {
      reader.conversations().answer(asked, response.get());
    } else if (asked != null) {
      asked.markUnanswered();
    }
  }
}
