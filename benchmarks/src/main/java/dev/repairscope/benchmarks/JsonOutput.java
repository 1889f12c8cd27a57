package dev.repairscope.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --json FILE} option, as a picocli mixin. Record components become snake_case keys. */
public final class JsonOutput {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  private @Nullable Path file;

  @Option(names = "--json", paramLabel = "FILE", description = "Also write the results as JSON.")
  void file(Path file) {
    this.file = writable(command, file);
  }

  /** Checks an output's place at once, so that a long run is not lost to a mistyped path. */
  public static Path writable(CommandSpec command, Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (Files.isDirectory(file) || folder == null || !Files.isDirectory(folder)) {
      throw new ParameterException(
          command.commandLine(), file + ": cannot be written. Name a file in an existing folder.");
    }
    return file;
  }

  /** Writes the results if the option was given. */
  public void write(Object results) {
    if (file == null) {
      return;
    }
    try {
      Files.writeString(
          file, MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(results) + "\n");
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be written (" + e + ")", e);
    }
  }
}
