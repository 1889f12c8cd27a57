package dev.repairscope.cli.trace;

import dev.repairscope.CallingTree.Node;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.replay.Replay;
import dev.repairscope.cli.replay.ReplayedCall;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.cli.replay.Tally;
import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.tree.TraceEncoder;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code trace replay}: a line for each failure, then the sums. */
@Command(
    name = "replay",
    description =
        "Says what a policy would have done at each recorded failure. Runs no tool and no model.")
final class ReplayCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private Logs logs = new Logs();

  @Option(
      names = "--policy",
      required = true,
      paramLabel = "POLICY",
      description = "A policy file, or the preset cautious, balanced or thorough.")
  private Path policy = Path.of("");

  @Option(names = "--summary", description = "Print the sums alone.")
  private boolean summaryOnly;

  @Override
  public Integer call() {
    boolean preset =
        PolicyLoader.PRESETS.contains(policy.toString()) && !Files.isRegularFile(policy);
    PolicyRules rules = preset ? PolicyLoader.preset(policy.toString()) : PolicyLoader.load(policy);
    DeadSettings.in(rules)
        .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    Replay replay = new Replay(rules);
    PrintWriter out = spec.commandLine().getOut();
    Tally tally = new Tally();
    boolean read =
        logs.readContent(
            run -> {
              List<ReplayedCall> findings = replay.findings(run);
              tally.add(run, findings);
              if (!summaryOnly && !findings.isEmpty()) {
                print(out, run, findings);
              }
            });
    if (read) {
      print(out, tally);
    }
    return read ? 0 : Logs.BAD_INPUT;
  }

  private static void print(PrintWriter out, RecordedRun run, List<ReplayedCall> findings) {
    out.println(Terminal.line(run.place() + " " + run.id(), 300));
    for (ReplayedCall finding : findings) {
      Node call = finding.call().node();
      String said = finding.call().failed() ? "failed: " + call.output() : "succeeded";
      out.println("  #" + call.id() + " " + Terminal.line(call.name() + " " + said, 140));
      out.println(
          "     "
              + TraceEncoder.word(finding.verdict()).replace('-', ' ')
              + ": "
              + Terminal.line(finding.detail(), 400)
              + (finding.tokensSaved() == 0
                  ? ""
                  : "; saves " + Terminal.count(finding.tokensSaved(), "input token")));
    }
    out.println();
  }

  private static void print(PrintWriter out, Tally tally) {
    out.println(Terminal.count(tally.failures(), "failure"));
    for (Prediction verdict : Prediction.values()) {
      if (verdict == Prediction.HEALTHY_CHANGED) {
        out.println(Terminal.count(tally.successes(), "call") + " that succeeded");
      }
      boolean always = verdict == Prediction.REPAIRED || verdict == Prediction.HEALTHY_CHANGED;
      if (always || tally.count(verdict) > 0) {
        out.printf("%9s  %s%n", Terminal.number(tally.count(verdict)), meaning(verdict));
      }
    }
    out.printf(
        "Saved %s of %s (%s)%n",
        Terminal.number(tally.tokensSaved()),
        Terminal.count(tally.tokens(), "input token"),
        Terminal.percent(tally.tokensSaved(), tally.tokens()));
  }

  private static String meaning(Prediction verdict) {
    return switch (verdict) {
      case REPAIRED -> "repaired with no model: the recording shows that the same calls worked";
      case CONTRADICTED -> "contradicted: the recording shows that the same calls failed";
      case UNKNOWN -> "unknown: the recording does not have the repair's calls";
      case NEEDS_MODEL -> "would go to the repair model";
      case LEFT_TO_AGENT -> "left to the agent";
      case UNNOTICED -> "unnoticed: no error flag, and no rule matches";
      case HEALTHY_CHANGED -> "healthy, yet would be changed";
      case MISFIT_NORMALIZED -> "do not fit their schema, and would be normalized";
      case MISFIT_REFUSED -> "do not fit their schema, and would not run as they are";
      case WITHHELD -> "are repeats, and would be answered without running";
    };
  }
}
