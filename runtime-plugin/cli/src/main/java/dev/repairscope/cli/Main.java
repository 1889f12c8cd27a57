package dev.repairscope.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.repairscope.PolicyException;
import dev.repairscope.cli.trace.TraceCommand;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. It exits with 0 on success, 1 for bad input and 2 for bad usage. */
@Command(
    name = "repairscope",
    description = "Tools for RepairScope, which repairs failed LangChain4j tool calls.",
    mixinStandardHelpOptions = true,
    versionProvider = JarVersion.class,
    scope = ScopeType.INHERIT,
    subcommands = {
      LedgerCommand.class,
      PolicyCommand.class,
      TraceCommand.class,
      WorldModelCommand.class
    })
public final class Main {
  static final int BAD_INPUT = 1;

  private Main() {}

  public static void main(String[] args) {
    // A replay prints what the engine decides, which the engine would also log as if it had
    // happened.
    System.setProperty("org.slf4j.simpleLogger.log.dev.repairscope.internal.engine", "error");
    // UTF-8 in any locale, since a printed policy is also a policy file.
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8));
    System.exit(run(out, err, args));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Main())
          .setOut(out)
          .setErr(err)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .setExecutionExceptionHandler(
              (failure, command, parsed) -> {
                if (!(failure instanceof PolicyException)) {
                  throw failure;
                }
                err.println(failure.getMessage());
                return BAD_INPUT;
              })
          .execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }
}
