package dev.repairscope.benchmarks.peers;

import dev.repairscope.benchmarks.Table;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code peers} found.
 *
 * @param peers "simulated", or "real" with the models' names
 * @param milder the arms again for each severity below the paper's, with no long healthy run of
 *     their own
 */
record Results(
    String peers,
    int seeds,
    Protocol protocol,
    Map<String, ArmResult> arms,
    Map<String, Map<String, ArmResult>> milder) {

  String text() {
    StringBuilder text = new StringBuilder();
    text.append(
        Table.format(
            "Peers: %s. Seeds: %d. Tasks: %d healthy, then %d with two of six agents degraded.%n%n",
            peers, seeds, protocol.tasks(), protocol.tasks()));
    text.append(accuracy(arms)).append(detection(arms));
    if (protocol.healthyTasks() > 0) {
      text.append(
          Table.format(
              "%nHealthy agents isolated in %,d healthy tasks: ", protocol.healthyTasks()));
      text.append(
          arms.entrySet().stream()
              .map(arm -> arm.getKey() + " " + arm.getValue().falseIsolations())
              .collect(Collectors.joining(", ", "", "\n")));
    }
    milder.forEach(
        (severity, results) ->
            text.append("\nAt severity ")
                .append(severity)
                .append(":\n\n")
                .append(accuracy(results))
                .append(detection(results)));
    return text.toString();
  }

  private static Table accuracy(Map<String, ArmResult> arms) {
    Table table =
        new Table(
            "arm",
            "healthy",
            "degraded",
            "against meshheal",
            "tokens healthy",
            "tokens degraded",
            "unreviewed");
    arms.forEach(
        (name, arm) -> {
          ArmResult.Difference difference = arm.againstMeshheal();
          table.row(
              name,
              Table.format("%.1f%%", 100 * arm.healthyAccuracy()),
              Table.format("%.1f%%", 100 * arm.degradedAccuracy()),
              difference == null
                  ? "-"
                  : Table.format(
                      "%+.1f +/- %.1f", 100 * difference.mean(), 100 * difference.margin()),
              Table.format("%,.0f", arm.healthyTokens()),
              Table.format("%,.0f", arm.degradedTokens()),
              Table.format("%.1f%%", 100 * arm.unreviewed()));
        });
    return table;
  }

  private static String detection(Map<String, ArmResult> arms) {
    Table table =
        new Table(
            "staggered",
            "isolated",
            "after",
            "stayed out",
            "came back",
            "after",
            "healthy isolated");
    arms.forEach(
        (name, arm) -> {
          if (arm.spells() > 0) {
            table.row(
                name,
                arm.detected() + "/" + arm.spells(),
                delay(arm.detectionDelay()),
                arm.stayedOut(),
                arm.cameBack(),
                delay(arm.reintegrationDelay()),
                arm.falseIsolationsInExperiments());
          }
        });
    return arms.values().stream().anyMatch(arm -> arm.spells() > 0) ? "\n" + table : "";
  }

  private static String delay(@Nullable Double tasks) {
    return tasks == null ? "-" : Table.format("%.1f", tasks);
  }
}
