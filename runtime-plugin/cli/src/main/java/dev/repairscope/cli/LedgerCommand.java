package dev.repairscope.cli;

import dev.repairscope.Ledger;
import dev.repairscope.Ledger.Entry;
import dev.repairscope.cli.trace.Terminal;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ledger list} and {@code ledger settle}, for those who look into unknown outcomes. */
@Command(name = "ledger", description = "Lists and settles the writes whose outcome is unknown.")
final class LedgerCommand {
  private static final int WHOLE = 10_000;

  @Spec private CommandSpec spec = CommandSpec.create();

  /** What the operator found out. There is no default, since either mistake costs money. */
  static final class Finding {
    @Option(
        names = "--done",
        required = true,
        arity = "0",
        description = "It took effect. A resend is told so.")
    boolean done;

    @Option(
        names = "--not-done",
        required = true,
        arity = "0",
        description = "It did not, and no longer can. A resend runs.")
    boolean notDone;
  }

  @Command(name = "list", description = "Lists the writes whose outcome is unknown, oldest first.")
  int list(@Mixin LedgerLocation location) {
    return with(
        location,
        ledger -> {
          List<Entry> unknown = ledger.unknown();
          unknown.forEach(this::print);
          out().println("Unknown outcomes: " + unknown.size());
        });
  }

  @Command(name = "settle", description = "Records whether an unknown write took effect.")
  int settle(
      @Mixin LedgerLocation location,
      @Parameters(index = "1", paramLabel = "ID", description = "An id that `ledger list` shows.")
          String id,
      @ArgGroup(multiplicity = "1") Finding finding) {
    return with(
        location,
        ledger -> {
          if (!ledger.settle(id, finding.done)) {
            throw new IllegalStateException(
                ledger
                    .find(id)
                    .map(
                        entry ->
                            "Nothing was changed, because "
                                + id
                                + " is now "
                                + describe(entry)
                                + ".")
                    .orElse(
                        "The ledger has no entry " + id + ". Copy a whole id from `ledger list`."));
          }
          out().println("Settled " + line(id) + (finding.notDone ? " as not done." : " as done."));
        });
  }

  private int with(LedgerLocation location, Consumer<Ledger> action) {
    try {
      action.accept(location.open(System.getenv()));
      return 0;
    } catch (IllegalStateException e) {
      spec.commandLine().getErr().println(line(String.valueOf(e.getMessage())));
      return Main.BAD_INPUT;
    }
  }

  private void print(Entry entry) {
    out().println(line(entry.id()));
    out().println("  call:            " + line(entry.call().toString()));
    out().println("  state:           " + describe(entry));
    out().println("  scope:           " + line(entry.scope()));
    out().println("  idempotency key: " + line(entry.idempotencyKey()));
    if (!entry.result().isEmpty()) {
      out().println("  answer:          " + line(entry.result()));
    }
    out().println();
  }

  private static String describe(Entry entry) {
    return switch (entry.state()) {
      case STARTED -> "started at " + entry.time() + ", and still running unless its process died";
      case UNKNOWN -> "unknown since " + entry.time();
      case DONE -> "recorded as done at " + entry.time();
      case NOT_DONE -> "recorded as not done at " + entry.time();
    };
  }

  private static String line(String text) {
    return Terminal.line(text, WHOLE);
  }

  private PrintWriter out() {
    return spec.commandLine().getOut();
  }
}
