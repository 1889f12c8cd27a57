package dev.repairscope.cli.trace;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.replay.Forecast;
import dev.repairscope.cli.replay.Replay;
import dev.repairscope.cli.replay.ReplayedCall;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code trace replay}: a line for each failure, then the sums and a forecast. */
@Command(
    name = "replay",
    description =
        "Says what a policy would have done at each recorded failure, and what it would have saved. Runs no tool and no model.")
final class ReplayCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private Logs logs = new Logs();

  @Mixin private ForecastOptions options = new ForecastOptions();

  @Option(names = "--summary", description = "Print the sums alone.")
  private boolean summaryOnly;

  @Override
  public Integer call() {
    Replay replay =
        new Replay(
            options
                .policy()
                .orElseThrow(
                    () ->
                        new ParameterException(
                            spec.commandLine(), "Missing required option: '--policy=POLICY'")));
    PrintWriter out = spec.commandLine().getOut();
    Forecast forecast = new Forecast();
    boolean read =
        logs.readContent(
            run -> {
              Replay.Findings findings = replay.findings(run);
              forecast.add(run, findings);
              options.notePricesOf(run);
              if (!summaryOnly && !findings.calls().isEmpty()) {
                print(out, run, findings.calls());
              }
            });
    if (read) {
      print(out, forecast);
      ForecastReport.of(forecast, options.tariff()).print(out);
    }
    return read ? 0 : Logs.BAD_INPUT;
  }

  private static void print(PrintWriter out, RecordedRun run, List<ReplayedCall> findings) {
    out.println(Terminal.line(run.place() + " " + run.id(), 300));
    for (ReplayedCall finding : findings) {
      Node call = finding.call().node();
      String said = finding.call().wentWrong() ? "failed: " + finding.call().output() : "succeeded";
      out.println("  #" + call.id() + " " + Terminal.line(call.name() + " " + said, 140));
      out.println(
          "     "
              + TraceEncoder.word(finding.verdict()).replace('-', ' ')
              + ": "
              + Terminal.line(finding.detail(), 400)
              + (finding.saved().input() == 0
                  ? ""
                  : (finding.verdict() == Prediction.REPAIRED ? "; saves " : "; may save ")
                      + Terminal.count(finding.saved().input(), "input token")));
    }
    out.println();
  }

  private static void print(PrintWriter out, Forecast forecast) {
    out.println(Terminal.count(forecast.failures(), "failure"));
    for (Prediction verdict : Prediction.values()) {
      if (verdict == Prediction.HEALTHY_CHANGED) {
        out.println(Terminal.count(forecast.successes(), "call") + " that succeeded");
      }
      boolean always = verdict == Prediction.REPAIRED || verdict == Prediction.HEALTHY_CHANGED;
      if (always || forecast.count(verdict) > 0) {
        out.printf("%9s  %s%n", Terminal.number(forecast.count(verdict)), meaning(verdict));
      }
    }
  }

  private static String meaning(Prediction verdict) {
    return switch (verdict) {
      case REPAIRED -> "repaired with no model: the recording shows that the same calls worked";
      case LIKELY -> "likely repaired: the same calls worked after a vain try by the agent";
      case CONTRADICTED -> "contradicted: the recording shows that the same calls failed";
      case UNKNOWN -> "unknown: the recording does not have the repair's calls";
      case NEEDS_MODEL -> "would go to the repair model";
      case LEFT_TO_AGENT -> "left to the agent";
      case UNNOTICED -> "unnoticed: no error flag, and no rule matches";
      case HEALTHY_CHANGED -> "healthy, yet would be changed";
      case MISFIT_NORMALIZED -> "do not fit their schema, and would be normalized";
      case MISFIT_REFUSED -> "do not fit their schema, and would not run as they are";
      case NOTED -> "are repeats, and would get a note";
      case WITHHELD -> "are repeats, and would be answered without running";
    };
  }
}
