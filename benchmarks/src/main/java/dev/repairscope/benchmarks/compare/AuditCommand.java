package dev.repairscope.benchmarks.compare;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.benchmarks.JsonOutput;
import dev.repairscope.benchmarks.Table;
import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.models.CacheRule;
import dev.repairscope.benchmarks.models.ModelOptions;
import dev.repairscope.benchmarks.models.ParallelOptions;
import dev.repairscope.benchmarks.simulated.Dice;
import dev.repairscope.workflow.Sandbox;
import dev.repairscope.workflow.Sandbox.Finding;
import dev.repairscope.workflow.Sandbox.Verdict;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run audit}. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "audit",
    description = "Count the revisions that interrupted a workflow which would have won its game.")
public final class AuditCommand implements BenchmarkCommand {
  private static final String LEGEND =
      """
      revisions: accepted patches and new plans. by review: those made although nothing had failed.
      interrupted: the displaced workflow, left to run in a fresh copy of the game, wins. needed: it does not.
      undecided: the copy did not reproduce the run. lost to it: games lost after an interruption.
      """;

  @Spec private CommandSpec command = CommandSpec.create();
  @Mixin private GameOptions games = new GameOptions();
  @Mixin private ModelOptions model = new ModelOptions();
  @Mixin private ParallelOptions jobs = new ParallelOptions();
  @Mixin private JsonOutput json = new JsonOutput();

  @Option(
      names = "--arms",
      paramLabel = "NAME",
      split = ",",
      description = "Default: all five workflow arms.")
  private List<String> arms = new ArrayList<>();

  /** An arm's totals, as the JSON has them. */
  record Totals(
      long solved,
      long revisions,
      long byReview,
      long interrupted,
      long needed,
      long undecided,
      long lostToInterruption) {}

  record Results(
      String model,
      boolean simulated,
      int games,
      long seed,
      double outageRate,
      Map<String, Totals> arms) {}

  private record Audited(boolean solved, List<Finding> findings) {
    long count(Verdict verdict) {
      return findings.stream().filter(finding -> finding.verdict() == verdict).count();
    }
  }

  /** The same game with the same outages, which depend only on the commands that were sent. */
  private record Copy(Chain chain) implements Sandbox {
    @Override
    public List<Object> tools() {
      return List.of(new Household(chain));
    }

    @Override
    public boolean goalReached() {
      return chain.tally().solved() > 0;
    }
  }

  @Override
  public Integer call() {
    double outageRate = games.outageRate();
    long seed = games.setting().seed();
    List<String> names =
        (arms.isEmpty() ? WorkflowArms.NAMES : arms)
            .stream().map(String::strip).distinct().toList();
    names.forEach(WorkflowArms::named);
    Harness harness =
        new Harness(
            model.build(seed),
            new Outages(outageRate, new Dice(seed)),
            games.maxSteps(),
            CacheRule.OPENAI);
    List<Game> all = games.runs(games.setting()).stream().flatMap(List::stream).toList();
    List<List<Audited>> audited =
        jobs.run(
            "games", all, game -> names.stream().map(name -> audit(harness, name, game)).toList());
    Map<String, Totals> totals = new LinkedHashMap<>();
    names.forEach(
        name ->
            totals.put(
                name,
                totals(audited.stream().map(game -> game.get(names.indexOf(name))).toList())));
    Results results =
        new Results(
            harness.models().name(),
            harness.models().simulated(),
            audited.size(),
            seed,
            outageRate,
            totals);
    command.commandLine().getOut().append(text(results)).flush();
    json.write(results);
    return audited.size() == all.size() ? ExitCode.OK : ParallelOptions.STOPPED;
  }

  private static Audited audit(Harness harness, String name, Game game) {
    List<Finding> findings = new ArrayList<>();
    Arm arm =
        WorkflowArms.named(
            name,
            (workflows, result) ->
                findings.addAll(
                    workflows.audit(
                        result.recording(),
                        () ->
                            new Copy(
                                new Chain(List.of(game), harness.outages(), harness.maxSteps())))));
    return new Audited(harness.run(arm, List.of(game)).play().solved() > 0, findings);
  }

  private static Totals totals(List<Audited> games) {
    List<Finding> findings = games.stream().flatMap(game -> game.findings().stream()).toList();
    Audited all = new Audited(false, findings);
    return new Totals(
        games.stream().filter(Audited::solved).count(),
        findings.size(),
        findings.stream().filter(finding -> !finding.afterFailure()).count(),
        all.count(Verdict.INTERRUPTED),
        all.count(Verdict.NEEDED),
        all.count(Verdict.UNDECIDED),
        games.stream()
            .filter(game -> !game.solved() && game.count(Verdict.INTERRUPTED) > 0)
            .count());
  }

  private static String text(Results results) {
    Table table =
        new Table(
            "arm",
            "solved",
            "revisions",
            "by review",
            "interrupted",
            "needed",
            "undecided",
            "lost to it");
    results
        .arms()
        .forEach(
            (name, arm) ->
                table.row(
                    name,
                    arm.solved(),
                    arm.revisions(),
                    arm.byReview(),
                    arm.interrupted(),
                    arm.needed(),
                    arm.undecided(),
                    arm.lostToInterruption()));
    return Table.format(
        "%s\n%d games, seed %d, outage rate %s\n\n%s\n%s",
        results.simulated() ? "SIMULATED planner and reviewer" : "Model " + results.model(),
        results.games(),
        results.seed(),
        results.outageRate(),
        table,
        LEGEND);
  }
}
