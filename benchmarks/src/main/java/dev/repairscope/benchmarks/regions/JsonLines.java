package dev.repairscope.benchmarks.regions;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;

/** Reads a file of JSON objects, one a line, which may be gzipped. */
public final class JsonLines {
  private static final int MAX_MEGABYTES = 256;
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private JsonLines() {}

  /** Converts each object. A {@link BadInputException} from {@code convert} gains file and line. */
  public static <T> List<T> read(Path file, Function<JsonNode, T> convert) {
    List<T> records = new ArrayList<>();
    try (JsonParser parser = MAPPER.createParser(text(file))) {
      while (parser.nextToken() != null) {
        int line = parser.currentTokenLocation().getLineNr();
        JsonNode object = MAPPER.readTree(parser);
        try {
          if (!object.isObject()) {
            throw new BadInputException("this is not a JSON object. Write one object a line.");
          }
          records.add(convert.apply(object));
        } catch (BadInputException e) {
          throw new BadInputException(file + ", line " + line + ": " + e.getMessage(), e);
        }
      }
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr();
      throw new BadInputException(
          file + line + ": not valid JSON (" + e.getOriginalMessage() + ")", e);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + e.getMessage() + ")", e);
    }
    if (records.isEmpty()) {
      throw new BadInputException(file + ": is empty. It needs one JSON object a line.");
    }
    return records;
  }

  /** A field that must be there and pass a test, which {@code expected} puts into words. */
  public static JsonNode field(
      JsonNode object, String name, Predicate<JsonNode> test, String expected) {
    JsonNode value = object.path(name);
    if (!test.test(value)) {
      String found = value.isMissingNode() ? "missing" : value.toString();
      throw new BadInputException(
          "\"%s\" must be %s, but is %.60s.".formatted(name, expected, found));
    }
    return value;
  }

  private static String text(Path file) throws IOException {
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new BadInputException(file + ": no such file. Name a file of JSON lines.");
    }
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
      // Files joined end to end have a byte-order mark at the start of each.
      return TextFiles.read(in, MAX_MEGABYTES << 20).replace("\uFEFF", "");
    }
  }
}
