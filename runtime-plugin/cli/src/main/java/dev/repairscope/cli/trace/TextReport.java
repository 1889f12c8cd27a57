package dev.repairscope.cli.trace;

import static dev.repairscope.cli.trace.Terminal.count;
import static dev.repairscope.cli.trace.Terminal.line;
import static dev.repairscope.cli.trace.Terminal.number;

import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.CallingTree.Status;
import dev.repairscope.cli.log.RecordedEvent;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.trace.Incident.Resolution;
import dev.repairscope.internal.policy.Tariff;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Prints trees and the summary for a terminal. */
final class TextReport {
  private static final int DEEPEST = 16;

  private final PrintWriter out;

  TextReport(PrintWriter out) {
    this.out = out;
  }

  void tree(Selection.Shown shown) {
    RecordedRun run = shown.run();
    out.println(
        line(
            "Run %d %s %s (%s)".formatted(shown.number(), run.id(), run.outcome(), run.place()),
            300));
    Map<Integer, Incident> incidents = new HashMap<>();
    shown.incidents().forEach(incident -> incidents.put(incident.node(), incident));
    Map<Integer, List<RecordedEvent>> events =
        run.events().stream().collect(Collectors.groupingBy(RecordedEvent::node));
    List<String> indents = new ArrayList<>();
    for (Outline row : Outline.of(run.steps())) {
      List<RecordedEvent> own = events.getOrDefault(row.node().id(), List.of());
      String above = row.parent() < 0 ? "" : indents.get(row.parent());
      boolean indented = row.depth() > 0 && row.depth() <= DEEPEST;
      String indent = indented ? above + (row.last() ? "   " : "│  ") : above;
      indents.add(indent);
      out.println(
          above
              + (row.depth() == 0 ? "" : row.last() ? "└─ " : "├─ ")
              + describe(row, row.output(own), run.steps()));
      Incident incident = incidents.get(row.node().id());
      List<String> notes =
          incident != null
              ? notes(incident, run.steps())
              : own.stream()
                  .filter(event -> !event.is(RecordedEvent.FAILED))
                  .map(Incidents::describe)
                  .toList();
      notes.forEach(note -> out.println(indent + "» " + line(note, 200)));
    }
    out.println();
  }

  void summary(Summary sums, Optional<Tariff> tariff) {
    out.printf(
        "%s, %s, %s failed (%s), %s normalized%n",
        count(sums.runs, "run"),
        count(sums.calls, "tool call"),
        number(sums.failures),
        Terminal.percent((double) sums.failures, (double) sums.calls),
        number(sums.normalized));
    String tiers =
        sums.repairedByTier.entrySet().stream()
            .map(tier -> line(tier.getKey(), 20) + " " + number(tier.getValue()))
            .collect(Collectors.joining(", ", " (", ")"));
    out.printf(
        "Failures: %s repaired%s, %s recovered by the agent, %s not resolved%n",
        number(sums.repaired),
        sums.repaired == 0 ? "" : tiers,
        number(sums.recovered),
        number(sums.failures - sums.repaired - sums.recovered));
    out.printf(
        "Tokens: %s by the agent%s, %s by repairs%n",
        number(sums.agentTokens.total()),
        sums.estimated ? " (estimated where the log has no usage)" : "",
        number(sums.repairTokens.total()));
    tariff.ifPresent(
        prices ->
            out.printf(
                "Money: %s by the agent, %s by repairs%n",
                Tariff.money(prices.agent().of(sums.agentTokens)),
                Tariff.money(prices.repair().of(sums.repairTokens))));
    if (sums.repaired > 0) {
      out.printf(
          "Repairs saved about %s%s beyond their cost, if each spared the agent one turn%n",
          count(sums.savedTokens(), "token"),
          tariff
              .map(prices -> " and " + Tariff.money(sums.savedMoney(prices)) + " in money")
              .orElse(""));
    }
    if (sums.failures > 0) {
      out.printf("%nThe failures that cost most%n%12s %7s %9s%n", "tokens", "times", "repaired");
    }
    for (Summary.Costly kind : sums.costliest()) {
      out.printf(
          "%12s %7s %9s  %s%n",
          number(kind.tokens()),
          number(kind.times()),
          number(kind.repaired()),
          line(kind.tool() + ": " + kind.form(), 110));
    }
  }

  private static String describe(Outline row, String output, CallingTree tree) {
    Node node = row.node();
    StringJoiner text =
        new StringJoiner(" ").add(Terminal.reference(node.id(), tree)).add(line(row.label(), 60));
    if (row.retry()) {
      text.add("(again)");
    }
    if (!node.input().isEmpty()) {
      text.add(line(Terminal.brief(node.input()), 70));
    }
    if (node.status() != Status.SUCCEEDED) {
      text.add(node.status() == Status.RUNNING ? "NO RESULT" : node.status().name());
    }
    if (!output.isEmpty()) {
      boolean result = node.type() == NodeType.TOOL_CALL;
      text.add(
          (result ? "→ " : "")
              + line(Terminal.brief(output), node.status() == Status.SUCCEEDED ? 70 : 140));
    }
    if (node.tokens().total() > 0) {
      text.add("[" + count(node.tokens().total(), "token") + "]");
    }
    return text.toString();
  }

  private static List<String> notes(Incident incident, CallingTree tree) {
    List<String> notes = new ArrayList<>();
    String tier = incident.ending() == Resolution.REPAIRED ? " at " : " after a repair at ";
    notes.add(
        incident.ending().label
            + (incident.tier().isEmpty() ? "" : tier + incident.tier())
            + (incident.isFailure() ? ", " + count(incident.cost(), "token") : "")
            + (incident.reason().isEmpty() ? "" : ": " + incident.reason()));
    incident.changes().stream()
        .limit(20)
        .map(change -> change.path() + ": " + side(change.before()) + " → " + side(change.after()))
        .forEach(notes::add);
    if (!incident.region().isEmpty()) {
      notes.add(
          incident.region().stream()
              .map(id -> Terminal.reference(id, tree))
              .collect(Collectors.joining(", ", "region: ", "")));
    }
    return notes;
  }

  private static String side(String value) {
    return value.isEmpty()
        ? "(absent)"
        : line(value.length() > 80 ? Terminal.brief(value) : value, 80);
  }
}
