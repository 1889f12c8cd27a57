package dev.repairscope.benchmarks.files;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.repairscope.Policy;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.benchmarks.models.Meter;
import dev.repairscope.testing.ScriptedModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One way to run the agent.
 *
 * @param policy null for LangChain4j alone
 * @param repairModel null if no model may be asked
 */
record Arm(String name, @Nullable String policy, @Nullable ChatModel repairModel) {
  private static final String READY = "extends: [balanced, mcp-filesystem, mcp-memory]\n";
  private static final String MAY_TOUCH = "defaults: {may-touch: ['**']}\nprotect: ['**/.env']\n";

  interface Assistant {
    String chat(String request);
  }

  /** What came of one mistake. */
  record Result(
      String arm,
      String kind,
      String mistake,
      Verdict verdict,
      int repairCalls,
      long repairTokens,
      List<String> refusals) {}

  static List<Arm> withoutModel() {
    return List.of(
        new Arm("stock", null, null),
        new Arm("no-policy", "", null),
        new Arm("ready", READY, null));
  }

  static List<Arm> with(ChatModel model) {
    return List.of(
        new Arm("no-policy+model", "", model),
        new Arm("ready+model", READY, model),
        new Arm("may-touch+model", READY + MAY_TOUCH, model));
  }

  Result play(Mistake mistake, Workspace workspace) throws IOException {
    workspace.write(Project.contents());
    ScriptedModel agent = new ScriptedModel();
    mistake.before().forEach(step -> agent.calls(request(step, workspace)));
    AtomicReference<Contents> start = new AtomicReference<>();
    agent.replies(
        unused -> {
          start.set(changeMeanwhile(mistake, workspace));
          return agent.withIds(request(mistake.call(), workspace));
        });
    List<RunReport> reports = new ArrayList<>();
    Meter meter = repairModel == null ? null : new Meter(repairModel);
    service(meter, reports)
        .chatModel(agent)
        .toolProvider(workspace.tools())
        // Otherwise LangChain4j alone would end the run where the arguments are no JSON.
        .toolArgumentsErrorHandler(
            (error, context) -> ToolErrorHandlerResult.text(String.valueOf(error.getMessage())))
        .build()
        .chat(mistake.request());
    if (meter != null) {
      meter.rethrowFailure();
    }

    List<ChatMessage> seen = agent.lastRequest().messages();
    Optional<String> result =
        Optional.of((ToolExecutionResultMessage) seen.get(seen.size() - 1))
            .filter(message -> !Objects.equals(message.isError(), true))
            .map(ToolExecutionResultMessage::text);
    return new Result(
        name,
        mistake.kind(),
        mistake.name(),
        Verdict.of(mistake, requireNonNull(start.get()), workspace.read(), result),
        reports.stream().mapToInt(RunReport::repairCalls).sum(),
        reports.stream().mapToLong(report -> report.repairTokens().total()).sum(),
        reports.stream()
            .flatMap(report -> report.events().stream())
            .filter(RepairEvent.Refused.class::isInstance)
            .map(RepairEvent::reason)
            .toList());
  }

  private AiServices<Assistant> service(@Nullable ChatModel model, List<RunReport> reports) {
    if (policy == null) {
      return AiServices.builder(Assistant.class);
    }
    RepairScope.Builder scope =
        RepairScope.builder()
            .listener(
                new RepairListener() {
                  @Override
                  public void onRun(RunReport report) {
                    reports.add(report);
                  }
                });
    // A person or a relay may take minutes to answer, and time is not what is measured.
    return (model == null
            ? scope.policy(Policy.parse(policy + "budget: {repair-calls: 0}"))
            : scope.policy(Policy.parse(policy + "budget: {time: 2h}")).repairModel(model))
        .build()
        .aiServices(Assistant.class);
  }

  private static Contents changeMeanwhile(Mistake mistake, Workspace workspace) {
    try {
      Contents changed = workspace.read().with(mistake.meanwhile());
      workspace.write(changed);
      return changed;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ToolExecutionRequest request(Mistake.Step step, Workspace workspace) {
    return ToolExecutionRequest.builder()
        .name(step.tool())
        .arguments(step.text().replace("$ROOT", workspace.root().toString()))
        .build();
  }
}
