package dev.repairscope.cli.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.Gap;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Splits one file into runs. Lists are entered, not loaded, so a list of conversations may have any
 * length; messages that follow one another, in a list or on lines, are one conversation.
 */
final class Records {
  static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      // The limit of a record bounds its strings.
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** Past this many characters, loose messages start a new conversation at the next request. */
  private static final int LONG_CONVERSATION = 4_000_000;

  private static final String NOT_A_LOG =
      TextFiles.NOT_UTF_8 + ", in JSON or JSON Lines, plain or gzipped";

  private final LogText text;
  private final Path file;
  private final ToolSets toolSets;
  private final Consumer<RecordedRun> runs;
  private final Consumer<String> problems;
  private final ArrayNode messages = JSON.createArrayNode();
  private long firstMessageLine;
  private long messagesLength;
  private Gap gaps = Gap.NONE;

  Records(LogText text, Path file, Consumer<RecordedRun> runs, Consumer<String> problems) {
    this.text = text;
    this.file = file;
    this.toolSets = new ToolSets(file, problems);
    this.runs = runs;
    this.problems = problems;
  }

  void readAll() throws IOException {
    // An archive, or UTF-16 without its mark, has a zero among its first few bytes.
    if (text.opening().chars().limit(8).anyMatch(c -> c == 0)) {
      throw new IOException(NOT_A_LOG);
    }
    if (isOneDocument()) {
      readDocument();
    } else {
      readLines();
    }
    endConversation();
    if (!gaps.equals(Gap.NONE)) {
      problems.accept(file + ": the trace has gaps (" + gaps.describe() + ")");
    }
    text.failure().ifPresent(e -> problems.accept(file + ": " + describe(e)));
  }

  static String describe(Exception e) {
    if (e instanceof CharacterCodingException) {
      return NOT_A_LOG;
    }
    if (e instanceof JsonEOFException
        || String.valueOf(e.getMessage()).startsWith("Unexpected end-of-input")) {
      return "the JSON is cut off";
    }
    if (e instanceof JsonProcessingException json) {
      return "not valid JSON: "
          + Texts.cut(json.getOriginalMessage().split("[:(]", 2)[0], 120).strip();
    }
    return e instanceof EOFException ? "the file is cut off" : String.valueOf(e.getMessage());
  }

  /** Whether the first value spans lines, or is a list too long to tell. */
  private boolean isOneDocument() throws IOException {
    String opening = text.opening().stripLeading();
    String firstLine = opening.lines().findFirst().orElse("").strip();
    if (firstLine.equals("[") || firstLine.equals("{")) {
      return true;
    }
    JsonParser parser = JSON.createParser(opening);
    try (parser) {
      parser.nextToken();
      int firstValueLine = parser.currentTokenLocation().getLineNr();
      parser.skipChildren();
      return parser.currentTokenLocation().getLineNr() > firstValueLine;
    } catch (JsonProcessingException e) {
      boolean onlyOutOfText =
          !text.endsWithinOpening()
              && e.getLocation() != null
              && e.getLocation().getCharOffset() >= opening.length() - 8;
      return onlyOutOfText && (opening.startsWith("[") || e.getLocation().getLineNr() > 2);
    }
  }

  private void readDocument() throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      LongSupplier line = () -> parser.currentTokenLocation().getLineNr();
      try {
        readValues(parser, line);
      } catch (JsonProcessingException | BadRecord e) {
        report(parser.currentLocation().getLineNr(), describe(e) + "; nothing after it was read");
      }
    }
  }

  private void readLines() throws IOException {
    text.stopAtLineEnds();
    do {
      text.beginRecord();
      try (JsonParser parser = JSON.createParser(text)) {
        readValues(parser, text::line);
      } catch (JsonProcessingException | BadRecord e) {
        if (firstMessageLine == text.line()) {
          messages.removeAll();
        }
        report(text.line(), describe(e));
      }
    } while (text.nextLine());
  }

  private void readValues(JsonParser parser, LongSupplier line) throws IOException {
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        endConversation();
      } else if (token == JsonToken.START_OBJECT) {
        long start = line.getAsLong();
        text.beginRecord();
        long offset = parser.currentLocation().getCharOffset();
        ValueCounter counter = new ValueCounter(parser);
        JsonNode record = JSON.readTree(counter);
        accept(
            record,
            start,
            Math.max(parser.currentLocation().getCharOffset() - offset, counter.weight()));
      } else {
        throw new BadRecord("expected a trace, a conversation or a message, each a JSON object");
      }
    }
  }

  private void accept(JsonNode record, long line, long length) {
    Message.Role role = Message.roleOf(record).orElse(null);
    if (role == null || record.has("messages")) {
      endConversation();
      emit(record, line);
      return;
    }
    if ((role == Message.Role.USER && messagesLength > LONG_CONVERSATION)
        || messagesLength > TraceEncoder.LONGEST_RECORD
        || messages.size() >= ChatLog.MOST_STEPS / 2) {
      endConversation();
    }
    if (messages.isEmpty()) {
      firstMessageLine = line;
      messagesLength = 0;
    }
    messages.add(record);
    messagesLength += length;
  }

  private void endConversation() {
    if (!messages.isEmpty()) {
      emit(JSON.createObjectNode().set("messages", messages), firstMessageLine);
      messages.removeAll();
    }
  }

  private void emit(JsonNode record, long line) {
    String place = file + ":" + line;
    RecordedRun run;
    try {
      Optional<Gap> gap = TraceDecoder.gap(record);
      if (gap.isPresent()) {
        gaps = gaps.plus(gap.get());
        return;
      }
      run =
          TraceDecoder.isTrace(record)
              ? TraceDecoder.run(record, place)
              : ChatLog.run(record, place, toolSets.of(record));
    } catch (BadRecord e) {
      report(line, describe(e));
      return;
    }
    runs.accept(run);
  }

  private void report(long line, String cause) {
    problems.accept(file + ":" + line + ": " + cause);
  }
}
