package dev.repairscope.benchmarks.report;

import dev.repairscope.benchmarks.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The {@code --plots DIR} option, as a picocli mixin. */
public final class PlotOutput {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  private @Nullable Path folder;

  @Option(names = "--plots", paramLabel = "DIR", description = "Also draw the results as SVG.")
  void folder(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new ParameterException(
          command.commandLine(), folder + ": no such folder. Name an existing one for the plots.");
    }
    this.folder = folder;
  }

  /** Writes the plot if the option was given. */
  public void write(String name, Plot plot) {
    if (folder == null) {
      return;
    }
    Path file = folder.resolve(name + ".svg");
    try {
      Files.writeString(file, plot.forFile());
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be written (" + e + ")", e);
    }
  }
}
