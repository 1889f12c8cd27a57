package dev.repairscope.cli.log;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads traces and logs of conversations, gzipped or not. The content tells which it is, record by
 * record, and memory is bounded.
 */
public final class TraceReader {
  private static final Pattern LOG_FILE =
      Pattern.compile("(?i)[^.].*\\.(jsonl?|ndjson|log(?:[.-][\\d._-]*\\d)?)(\\.gz)?");
  private static final Pattern ROTATED = Pattern.compile("(?i)\\.log(?:\\.(\\d{1,3}))?(?:\\.gz)?$");

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private final Consumer<RecordedRun> runs;
  private final Consumer<String> problems;
  private final Conversations conversations;

  /** {@code problems} is told of each record that is left out, as {@code FILE:LINE: cause}. */
  public TraceReader(Consumer<RecordedRun> runs, Consumer<String> problems) {
    this.runs = runs;
    this.problems = problems;
    this.conversations = new Conversations(runs, problems);
  }

  /**
   * Reads a file, or the files of a folder in order of name.
   *
   * @throws IOException if a file cannot be opened; the message is for users
   */
  public static void read(Path path, Consumer<RecordedRun> runs, Consumer<String> problems)
      throws IOException {
    TraceReader reader = new TraceReader(runs, problems);
    for (Path file : filesByNumber(path)) {
      try (InputStream in = open(file)) {
        reader.read(in, file);
      }
    }
    reader.finish();
  }

  /** Reads the bytes of {@code file}, beside which its tool sets are looked for. */
  public void read(InputStream in, Path file) {
    Problems inFile = new Problems(file, problems);
    try (LogText text = new LogText(in)) {
      Optional<String> refusal = UnreadFormats.ofFile(file, text.opening());
      if (refusal.isPresent()) {
        inFile.report(refusal.get());
        return;
      }
      new Records(text, inFile, new RecordReader(file, inFile, runs, conversations)).readAll();
    } catch (IOException e) {
      inFile.report(Problems.describe(e));
    }
  }

  /** Gives out the conversations that a further file could have continued. */
  public void finish() {
    conversations.closeAll();
  }

  /** Every run, for input that is known to be small and sound. */
  public static List<RecordedRun> readAll(Path path) throws IOException {
    List<RecordedRun> runs = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    read(path, runs::add, problems::add);
    if (!problems.isEmpty()) {
      throw new IOException(problems.get(0));
    }
    return runs;
  }

  /** The path itself, or the JSON, JSON Lines and log files directly in it if it is a folder. */
  public static List<Path> files(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries
          .filter(file -> LOG_FILE.matcher(String.valueOf(file.getFileName())).matches())
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    } catch (AccessDeniedException e) {
      throw new IOException(path + ": no permission to read this folder", e);
    }
  }

  /** As {@link #files}, with request-2 before request-10, since one may continue the other. */
  public static List<Path> filesByNumber(Path path) throws IOException {
    return files(path).stream().sorted(Comparator.comparing(TraceReader::sortKey)).toList();
  }

  /** Opens a file, or says in a user's words why not. */
  public static InputStream open(Path file) throws IOException {
    try {
      return Files.newInputStream(file);
    } catch (NoSuchFileException e) {
      throw new IOException(file + ": no such file or folder", e);
    } catch (AccessDeniedException e) {
      throw new IOException(file + ": no permission to read this file", e);
    }
  }

  private static String sortKey(Path file) {
    // Of rotated logs, app.log.2 is older than app.log.1, and app.log is the newest of all.
    String name =
        ROTATED
            .matcher(file.toString())
            .replaceFirst(
                end ->
                    end.group(1) == null
                        ? ".log~"
                        : ".log." + (999 - Integer.parseInt(end.group(1))));
    return NUMBER
        .matcher(name)
        .replaceAll(number -> "0".repeat(Math.max(0, 20 - number.group().length())) + "$0");
  }
}
