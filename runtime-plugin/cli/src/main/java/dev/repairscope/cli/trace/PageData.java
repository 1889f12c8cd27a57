package dev.repairscope.cli.trace;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.repairscope.CallingTree;
import dev.repairscope.CallingTree.EdgeType;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.cli.log.RecordedEvent;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.RecordedRun.LogFormat;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.Tariff;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.internal.region.Positions;
import dev.repairscope.internal.region.RepairRegion;
import dev.repairscope.internal.text.Texts;
import dev.repairscope.internal.tree.TraceEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the page's script draws. */
final class PageData {
  private static final JsonMapper JSON = new JsonMapper();
  private static final int LONGEST_TEXT = 4_000;

  /** Each selection reads the whole tree, so a page gets only so many nodes' worth of them. */
  private static final long REGION_WORK = 150_000;

  private final ToolPolicy.Full defaults =
      PolicyLoader.preset("balanced").forTool("", null, null).full();
  private long regionWork;

  private PageData() {}

  static ObjectNode of(
      Summary summary,
      List<Selection.Shown> runs,
      long badRecords,
      Optional<Tariff> tariff,
      Optional<ForecastReport> forecast) {
    ObjectNode page = JSON.createObjectNode();
    ObjectNode totals =
        page.putObject("totals")
            .put("runs", summary.runs)
            .put("calls", summary.calls)
            .put("failures", summary.failures)
            .put("repaired", summary.repaired)
            .put("recovered", summary.recovered)
            .put("agentTokens", summary.agentTokens.total())
            .put("repairTokens", summary.repairTokens.total())
            .put("savedTokens", summary.savedTokens())
            .put("estimated", summary.estimated)
            .put("badRecords", badRecords);
    tariff.ifPresent(
        prices ->
            totals
                .put(
                    "money",
                    Tariff.money(
                        prices.agent().of(summary.agentTokens)
                            + prices.repair().of(summary.repairTokens)))
                .put("savedMoney", Tariff.money(summary.savedMoney(prices))));
    forecast.ifPresent(report -> page.set("forecast", JSON.valueToTree(report)));
    page.set("costly", JSON.valueToTree(summary.costliest()));
    PageData data = new PageData();
    ArrayNode list = page.putArray("runs");
    runs.stream()
        .sorted(Comparator.comparingLong(shown -> -shown.cost()))
        .forEach(shown -> list.add(data.run(shown)));
    return page;
  }

  private ObjectNode run(Selection.Shown shown) {
    RecordedRun run = shown.run();
    CallingTree tree = run.tree();
    ObjectNode json =
        JSON.createObjectNode().put("number", shown.number()).put("cost", shown.cost());
    json.put("id", cut(run.id()))
        .put("place", run.place())
        .put("briefPlace", Terminal.brief(run.place()))
        .put("outcome", cut(run.outcome()));
    Map<Integer, List<RecordedEvent>> events =
        run.events().stream().collect(Collectors.groupingBy(RecordedEvent::node));
    ArrayNode rows = json.putArray("rows");
    for (Outline row : Outline.of(tree)) {
      rows.add(
          row(row, events.getOrDefault(row.node().id(), List.of()))
              .put("reference", Terminal.reference(row.node().id(), tree)));
    }
    ArrayNode flow = json.putArray("flow");
    tree.edges().stream()
        .filter(edge -> edge.type() == EdgeType.DATA_FLOW)
        .forEach(edge -> flow.addArray().add(edge.from()).add(edge.to()));
    ArrayNode incidents = json.putArray("incidents");
    for (Incident incident : shown.incidents()) {
      ObjectNode item = JSON.valueToTree(incident);
      item.put("ending", TraceEncoder.word(incident.ending()))
          .put("label", incident.ending().label);
      item.remove(List.of("error", "failure"));
      if (run.source() == LogFormat.CHAT_LOG && regionWork < REGION_WORK) {
        item.set("region", JSON.valueToTree(regionAt(tree, incident.node())));
        item.put("regionImagined", true);
      }
      incidents.add(item);
    }
    return json;
  }

  private static ObjectNode row(Outline row, List<RecordedEvent> events) {
    Node node = row.node();
    ObjectNode json = JSON.createObjectNode().put("id", node.id()).put("parent", row.parent());
    json.put("depth", row.depth())
        .put("retry", row.retry())
        .put("label", Texts.cut(row.label(), 100));
    json.put("type", TraceEncoder.word(node.type()))
        .put("status", TraceEncoder.word(node.status()));
    json.put("input", cut(node.input())).put("output", cut(row.output(events)));
    json.put("briefInput", brief(node.input())).put("briefOutput", brief(row.output(events)));
    json.put("tokens", node.tokens().total()).put("millis", node.durationMillis());
    ArrayNode notes = json.putArray("notes");
    events.stream()
        .filter(event -> !event.is(RecordedEvent.FAILED))
        .forEach(event -> notes.add(cut(Incidents.describe(event))));
    return json;
  }

  /** What a repair would have been shown, had there been one at this failure. */
  private List<Integer> regionAt(CallingTree tree, int failed) {
    CallingTree then =
        new CallingTree(
            tree.nodes().subList(0, Positions.of(tree, failed) + 1),
            tree.edges().stream().filter(edge -> edge.to() <= failed).toList());
    regionWork += tree.nodes().size();
    return RepairRegion.select(
            then,
            failed,
            new BlameEstimator(),
            defaults.selector(),
            defaults.maxNodes(),
            defaults.maxTokens())
        .stream()
        .map(Node::id)
        .toList();
  }

  private static String cut(String text) {
    return Texts.cut(text, LONGEST_TEXT);
  }

  private static String brief(String text) {
    return Terminal.line(Terminal.brief(text), 200);
  }
}
