package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.Share;
import dev.repairscope.benchmarks.models.Spend;
import dev.repairscope.benchmarks.report.Bars;
import dev.repairscope.benchmarks.report.Estimate;
import dev.repairscope.benchmarks.report.Html;
import dev.repairscope.benchmarks.report.Plot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The charts of a comparison. An arm has the same colour in each. */
record Charts(Comparison main) {
  String successAgainstCost() {
    Plot plot = Plot.linear("cost of 1,000 games", "games solved, %");
    main.arms()
        .forEach(
            (name, arm) -> {
              Share solved = arm.solvedShare();
              Estimate cost = estimate(arm.money().perGame(), arm.money().perGameInterval(), 1000);
              Estimate success =
                  new Estimate(solved.value(), solved.low(), solved.high()).times(100);
              plot.line(name, List.of(new Plot.Point(cost, success)));
            });
    return plot.forPage();
  }

  String changes() {
    Map<String, Optional<Estimate>> changes = new LinkedHashMap<>();
    main.arms()
        .forEach(
            (name, arm) ->
                changes.put(
                    name,
                    Optional.ofNullable(arm.money().change())
                        .map(change -> estimate(change, arm.money().changeInterval(), 100))));
    return Bars.intervals("change in %; left is cheaper", changes);
  }

  String tokens() {
    Map<String, List<Long>> parts = new LinkedHashMap<>();
    main.arms()
        .forEach(
            (name, arm) -> {
              Spend agent = arm.money().agent();
              Spend repair = arm.money().repair();
              Spend both = agent.plus(repair);
              parts.put(
                  name,
                  List.of(
                      agent.cached(),
                      agent.fresh(),
                      repair.cached(),
                      repair.fresh(),
                      Math.max(0, both.output() - both.reasoning()),
                      both.reasoning()));
            });
    return Bars.stacked(
        List.of(
            "agent, cached input",
            "agent, fresh input",
            "repair, cached input",
            "repair, fresh input",
            "output",
            "reasoning"),
        parts);
  }

  String legend() {
    return Html.legend(List.copyOf(main.arms().keySet()));
  }

  String savings(
      List<Comparison> points,
      String axis,
      ToDoubleFunction<Comparison> x,
      Function<ArmSummary, @Nullable Double> change,
      Function<ArmSummary, @Nullable Interval> interval) {
    Plot plot = Plot.linear(axis, "saving, %");
    for (String name : main.arms().keySet()) {
      List<Plot.Point> line = new ArrayList<>();
      for (Comparison point : points) {
        ArmSummary arm = Objects.requireNonNull(point.arms().get(name));
        Double changed = change.apply(arm);
        if (changed != null) {
          line.add(
              new Plot.Point(
                  Estimate.exactly(x.applyAsDouble(point)),
                  estimate(changed, interval.apply(arm), -100)));
        }
      }
      plot.line(name, line);
    }
    return plot.forPage();
  }

  private static Estimate estimate(double value, @Nullable Interval interval, double scale) {
    return (interval == null
            ? Estimate.exactly(value)
            : new Estimate(value, interval.low(), interval.high()))
        .times(scale);
  }
}
