package dev.repairscope.cli.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.repairscope.internal.text.TextFiles;
import java.io.IOException;
import java.util.function.LongSupplier;

/**
 * Splits one file into records. Lists are entered, not loaded, so a list of conversations may have
 * any length; messages that follow one another, in a list or on lines, are one conversation.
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

  static final String NOT_A_LOG = TextFiles.NOT_UTF_8 + ", in JSON or JSON Lines, plain or gzipped";

  private final LogText text;

  private final Problems problems;
  private final RecordReader reader;

  Records(LogText text, Problems problems, RecordReader reader) {
    this.text = text;
    this.problems = problems;
    this.reader = reader;
  }

  void readAll() throws IOException {
    // An archive, or UTF-16 without its mark, has a zero among its first few bytes.
    if (text.opening().chars().limit(8).anyMatch(c -> c == 0)) {
      throw new IOException(NOT_A_LOG);
    }
    if (HttpLog.opens(text.opening())) {
      reader.httpLog().read(text);
    } else if (isOneDocument()) {
      readDocument();
    } else {
      readLines();
    }
    reader.endFile(text.failure().isEmpty());
    text.failure().ifPresent(e -> problems.report(Problems.describe(e)));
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
        problems.report(
            parser.currentLocation().getLineNr(),
            Problems.describe(e) + "; nothing after it was read");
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
        reader.dropMessagesOf(text.line());
        problems.report(text.line(), e);
      }
    } while (text.nextLine());
  }

  private void readValues(JsonParser parser, LongSupplier line) throws IOException {
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        reader.endMessages();
      } else if (token == JsonToken.START_OBJECT) {
        long start = line.getAsLong();
        text.beginRecord();
        long offset = parser.currentLocation().getCharOffset();
        ValueCounter counter = new ValueCounter(parser);
        JsonNode record = JSON.readTree(counter);
        reader.accept(
            record,
            start,
            Math.max(parser.currentLocation().getCharOffset() - offset, counter.weight()));
      } else {
        throw new BadRecord("expected a trace, a conversation or a message, each a JSON object");
      }
    }
  }
}
