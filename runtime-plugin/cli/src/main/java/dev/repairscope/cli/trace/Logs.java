package dev.repairscope.cli.trace;

import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import dev.repairscope.cli.log.TraceReader;
import dev.repairscope.internal.text.PrivateFiles;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The files that a command reads. Warnings and progress go to standard error. */
final class Logs {
  static final int BAD_INPUT = 1;

  private static final int MOST_WARNINGS = 100;
  private static final long PROGRESS_EVERY = Duration.ofSeconds(5).toNanos();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description =
          "Traces, LangChain4j's request log or chat memory, OpenAI or Anthropic messages, or OTLP JSON, gzipped or not. A folder stands for the files in it.")
  private List<Path> paths = new ArrayList<>();

  private final List<Path> files = new ArrayList<>();
  private long runs;
  private long problems;
  private long withoutContent;
  private boolean sawCall;

  /** Returns false, having said why, if a file cannot be opened or there is no run at all. */
  boolean read(Consumer<RecordedRun> each) {
    try {
      for (Path path : paths) {
        files.addAll(TraceReader.filesByNumber(path));
      }
      TraceReader reader = new TraceReader(each.andThen(this::count), this::warn);
      for (Path file : files) {
        try (InputStream in = new ProgressStream(file)) {
          reader.read(in, file);
        }
      }
      reader.finish();
    } catch (IOException e) {
      return fail(String.valueOf(e.getMessage()));
    }
    if (problems > MOST_WARNINGS) {
      say("warning: and " + Terminal.count(problems - MOST_WARNINGS, "more bad record"));
    }
    if (runs > 0 && !sawCall) {
      say(
          "warning: no run has a tool call. If your application ran any, they are written in a form that is not read, such as plain text; log them as OpenAI's `tool_calls`.");
    }
    return runs > 0
        || fail(
            "no run or conversation in "
                + paths.stream().map(Path::toString).collect(Collectors.joining(", "))
                + "; expected a trace, LangChain4j's request log or chat memory, OpenAI or Anthropic messages, or OTLP JSON");
  }

  /** As {@link #read}, for a command that needs arguments and results. */
  boolean readContent(Consumer<RecordedRun> each) {
    boolean read =
        read(
            run -> {
              if (run.source() == LogFormat.TRACE_WITHOUT_CONTENT) {
                withoutContent++;
              } else {
                each.accept(run);
              }
            });
    if (!read || withoutContent == 0) {
      return read;
    }
    String why =
        Terminal.count(withoutContent, "run")
            + " left out: traced without content. Record with traces(folder), or export arguments and results, to use this command.";
    if (withoutContent == runs) {
      return fail(why);
    }
    say("warning: " + why);
    return true;
  }

  long problems() {
    return problems;
  }

  /** Writes a command's result, but never over what it read. It is as private as a trace. */
  boolean write(Path target, String text) {
    try {
      for (Path file : files) {
        if (Files.exists(target) && Files.isSameFile(target, file)) {
          return fail(target + " is one of the logs; name another file to write");
        }
      }
      PrivateFiles.write(
          target, text.getBytes(StandardCharsets.UTF_8), StandardOpenOption.TRUNCATE_EXISTING);
      say("Wrote " + target);
      return true;
    } catch (IOException e) {
      return fail(target + " cannot be written: " + e);
    }
  }

  /** Checked before the reading, so that a long run is not lost to a mistyped path. */
  boolean canWrite(Path target) {
    Path folder = target.toAbsolutePath().getParent();
    return (folder != null && Files.isDirectory(folder) && !Files.isDirectory(target))
        || fail(target + " cannot be written; name a file in an existing folder");
  }

  boolean fail(String why) {
    say("error: " + why);
    return false;
  }

  void warn(String problem) {
    if (++problems <= MOST_WARNINGS) {
      say("warning: " + problem);
    }
  }

  private void count(RecordedRun run) {
    runs++;
    sawCall = sawCall || !run.calls().isEmpty();
  }

  private void say(String text) {
    PrintWriter err = command.commandLine().getErr();
    err.println(Terminal.line(text, 1_000));
    err.flush();
  }

  private final class ProgressStream extends FilterInputStream {
    private final Path file;
    private final long size;
    private long done;
    private long lastSaid = System.nanoTime();

    ProgressStream(Path file) throws IOException {
      super(TraceReader.open(file));
      this.file = file;
      this.size = file.toFile().length();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = in.read(into, offset, length);
      done += Math.max(0, count);
      if (System.nanoTime() - lastSaid > PROGRESS_EVERY) {
        lastSaid = System.nanoTime();
        String share = size == 0 ? "" : Terminal.percent((double) done, (double) size) + ", ";
        say("Reading " + file + ": " + share + Terminal.count(runs, "run") + " so far");
      }
      return count;
    }
  }
}
