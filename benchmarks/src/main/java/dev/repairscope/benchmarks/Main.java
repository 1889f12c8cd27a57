package dev.repairscope.benchmarks;

import dev.repairscope.cli.JarVersion;
import java.util.Comparator;
import java.util.ServiceLoader;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    description = "The ALFWorld harness and the studies.",
    mixinStandardHelpOptions = true,
    versionProvider = JarVersion.class,
    scope = ScopeType.INHERIT)
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(commandLine().execute(arguments));
  }

  /** The command line with every command on it. */
  public static CommandLine commandLine() {
    CommandLine main = new CommandLine(new Main());
    ServiceLoader.load(BenchmarkCommand.class).stream()
        .map(command -> new CommandLine(command.get()))
        .sorted(Comparator.comparing(CommandLine::getCommandName))
        .forEach(main::addSubcommand);
    return main.setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Main::reportBadInput);
  }

  private static int reportBadInput(Exception error, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(error instanceof BadInputException)) {
      throw error;
    }
    // The message may quote a file, whose control characters must not reach the terminal.
    String message = String.valueOf(error.getMessage()).replaceAll("[\\p{Cc}&&[^\\n]]", "?");
    command.getErr().println("error: " + message);
    return ExitCode.USAGE;
  }
}
