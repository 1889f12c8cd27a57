package dev.repairscope.benchmarks.graphs;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.internal.text.TextFiles;
import dev.repairscope.internal.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/**
 * Reads a table with a header, which may be gzipped. Cells are separated by commas, semicolons or
 * tabs. Blank lines and {@code #} comments are skipped.
 */
public final class Csv {
  private static final int MAX_BYTES = 128 << 20;
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d++(\\.\\d++)?([eE][-+]?\\d++)?");
  private static final Pattern SKIPPED = Pattern.compile("[\\s,;\"]*|\\s*#.*|sep=.");

  private static final CsvMapper CSV =
      CsvMapper.builder().enable(CsvParser.Feature.TRIM_SPACES).build();

  private Csv() {}

  /** One line, whose cells are in the order in which their columns were asked for. */
  public record Row(List<String> columns, List<String> cells) {
    public String text(String column) {
      return cells.get(columns.indexOf(column));
    }

    /** The text of a cell that must not be empty. */
    public String name(String column) {
      if (text(column).isEmpty()) {
        throw new BadInputException(column + " is empty. Fill it in, or remove the line.");
      }
      return text(column);
    }

    public double number(String column) {
      String text = text(column);
      double number = NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
      if (!Double.isFinite(number)) {
        throw new BadInputException(
            column + " must be a plain number, but is " + Texts.quote(text, 60) + ".");
      }
      return number;
    }
  }

  /** Converts each row. A {@link BadInputException} from {@code convert} gains file and line. */
  public static <T> List<T> read(Path file, List<String> columns, Function<Row, T> convert) {
    // Skipped lines are emptied instead of removed, so that the others keep their numbers.
    String text =
        text(file)
            .lines()
            .map(line -> SKIPPED.matcher(line).matches() ? "" : line)
            .collect(joining("\n"));
    List<T> rows = new ArrayList<>();
    List<String> header = List.of();
    int line = 1;
    try (CsvParser parser = CSV.getFactory().createParser(text)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator(text)));
      for (; parser.nextToken() != null; line = parser.currentLocation().getLineNr()) {
        List<String> cells = cells(parser);
        if (cells.stream().allMatch(String::isEmpty)) {
          continue;
        }
        if (header.isEmpty()) {
          header = header(cells, columns);
        } else {
          rows.add(convert.apply(row(cells, header, columns)));
        }
      }
    } catch (IOException e) {
      throw new BadInputException(
          file + ", line " + line + ": not valid CSV. Check its quotes.", e);
    } catch (BadInputException e) {
      throw new BadInputException(file + ", line " + line + ": " + e.getMessage(), e);
    }
    if (rows.isEmpty()) {
      throw new BadInputException(file + ": has no rows. It needs the columns " + columns + ".");
    }
    return rows;
  }

  private static List<String> header(List<String> cells, List<String> columns) {
    List<String> names = cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList();
    if (!names.containsAll(columns)) {
      throw new BadInputException("the header must name the columns " + columns + ".");
    }
    return names;
  }

  private static Row row(List<String> cells, List<String> header, List<String> columns) {
    if (cells.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new BadInputException("there are more cells than the header has columns.");
    }
    return new Row(
        columns,
        columns.stream()
            .map(header::indexOf)
            .map(index -> index < cells.size() ? cells.get(index) : "")
            .toList());
  }

  private static char separator(String text) {
    String header = text.stripLeading().lines().findFirst().orElse("");
    return header.contains(";") ? ';' : header.contains("\t") ? '\t' : ',';
  }

  private static List<String> cells(CsvParser parser) throws IOException {
    return Arrays.stream(CSV.readValue(parser, String[].class))
        .map(cell -> cell.replace('\u00A0', ' ').strip())
        .toList();
  }

  private static String text(Path file) {
    try {
      if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".gz")) {
        return TextFiles.read(file, MAX_BYTES);
      }
      try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
        return TextFiles.read(in, MAX_BYTES);
      }
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read (" + e.getMessage() + ").", e);
    }
  }
}
