package dev.repairscope.cli.trace;

import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.replay.Forecast;
import dev.repairscope.cli.replay.Replay;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code trace show}: the trees and a summary, for the terminal or as a page. */
@Command(
    name = "show",
    description =
        "Prints the calling trees and a summary, or writes a page. With --policy it adds a forecast.")
final class ShowCommand implements Callable<Integer> {
  private static final int RUNS_PRINTED = 10;
  private static final int RUNS_ON_A_PAGE = 200;
  private static final int STEPS_ON_A_PAGE = 50_000;

  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private Logs logs = new Logs();
  @Mixin private ForecastOptions options = new ForecastOptions();

  @Option(
      names = "--html",
      paramLabel = "OUT",
      description = "Write one self-contained page, and print the summary alone.")
  private @Nullable Path html;

  @Option(
      names = "--run",
      paramLabel = "ID",
      description = "Only the run with this id, or with this number, counting from 1.")
  private @Nullable String only;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description =
          "The most trees to show, of the runs whose failures cost most. The default is 10, or 200"
              + " on a page. The summary counts every run.")
  private @Nullable Integer limit;

  private final Summary summary = new Summary();
  private final Forecast forecast = new Forecast();
  private @Nullable Replay replay;
  private boolean replayed;
  private long number;

  @Override
  public Integer call() {
    int most = Objects.requireNonNullElse(limit, html == null ? RUNS_PRINTED : RUNS_ON_A_PAGE);
    if (most < 0) {
      throw new ParameterException(
          spec.commandLine(), "--limit is " + most + "; allowed: 0 or more");
    }
    replay = options.policy().map(Replay::new).orElse(null);
    Selection selection = new Selection(most);
    if ((html != null && !logs.canWrite(html)) || !logs.read(run -> add(run, selection))) {
      return Logs.BAD_INPUT;
    }
    if (summary.runs == 0) {
      logs.fail("none of the " + Terminal.count(number, "run") + " has the id or number " + only);
      return Logs.BAD_INPUT;
    }
    PrintWriter out = spec.commandLine().getOut();
    TextReport report = new TextReport(out);
    List<Selection.Shown> shown = selection.runs();
    if (html == null) {
      shown.forEach(report::tree);
    }
    if (!shown.isEmpty() && shown.size() < summary.runs) {
      out.printf(
          "Shown: the %s whose failures cost most. See others with --run or --limit.%n%n",
          Terminal.count(shown.size(), "run"));
    }
    report.summary(summary, options.tariff());
    Optional<ForecastReport> outlook =
        replayed ? Optional.of(ForecastReport.of(forecast, options.tariff())) : Optional.empty();
    outlook.ifPresent(found -> found.print(out));
    if (replay != null && !replayed) {
      logs.warn("there is no forecast, since every run was traced without content");
    }
    return html == null
            || logs.write(
                html,
                Page.of(PageData.of(summary, shown, logs.problems(), options.tariff(), outlook)))
        ? 0
        : Logs.BAD_INPUT;
  }

  private void add(RecordedRun run, Selection selection) {
    number++;
    if (only == null || only.equals(run.id()) || only.equals(Long.toString(number))) {
      List<Incident> incidents = Incidents.of(run);
      summary.add(run, incidents);
      options.notePricesOf(run);
      if (replay != null && run.source() != RecordedRun.LogFormat.TRACE_WITHOUT_CONTENT) {
        forecast.add(run, replay.findings(run));
        replayed = true;
      }
      if (html == null || run.steps().nodes().size() <= STEPS_ON_A_PAGE) {
        selection.offer(number, run, incidents);
      } else {
        logs.warn(
            run.place() + ": a page holds 50,000 steps at most; print this run without --html");
      }
    }
  }
}
