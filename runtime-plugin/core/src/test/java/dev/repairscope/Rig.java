package dev.repairscope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.repairscope.Mode.Assistant;
import dev.repairscope.RepairEvent.Refused;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.testing.ScriptedModel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;

/** A real AI service with scripted models, whose clock moves only when a back-off waits. */
final class Rig implements RepairListener {
  final ScriptedModel agent = new ScriptedModel();
  final ScriptedModel repairer = new ScriptedModel();
  final ChatMemory memory = MessageWindowChatMemory.withMaxMessages(1_000);
  final FakeTime time = new FakeTime();
  final List<RepairEvent> events = new CopyOnWriteArrayList<>();
  final List<RunReport> reports = new CopyOnWriteArrayList<>();
  final RepairScope.Builder scope = RepairScope.builder().clock(time).sleeper(time).listener(this);

  private final Mode mode;
  private final List<FakeTool> tools = new ArrayList<>();
  private Consumer<AiServices<Assistant>> settings = builder -> {};
  private boolean ownRepairModel = true;
  private boolean showsAsyncErrors = true;
  private Assistant assistant;

  /** A null policy is none at all. */
  Rig(Mode mode, String policy) {
    assumeTrue(Mode.available().contains(mode), "This LangChain4j has no asynchronous methods");
    this.mode = mode;
    if (policy != null) {
      scope.policy(Policy.parse(policy));
    }
  }

  Rig(String policy) {
    this(Mode.SYNC, policy);
  }

  FakeTool tool(String name, String... parameters) {
    tools.add(new FakeTool(name, parameters));
    return tools.get(tools.size() - 1);
  }

  List<FakeTool> tools() {
    return tools;
  }

  Rig with(Consumer<AiServices<Assistant>> more) {
    settings = settings.andThen(more);
    return this;
  }

  /** An asynchronous method then aborts on a tool's error, where the other modes tell the agent. */
  Rig withoutHandler() {
    showsAsyncErrors = false;
    return this;
  }

  Rig withoutRepairModel() {
    ownRepairModel = false;
    return this;
  }

  String ask(String text) {
    return mode.ask(assistant(), text);
  }

  Assistant assistant() {
    if (assistant == null) {
      if (ownRepairModel) {
        scope.repairModel(repairer);
      }
      assistant = build(scope.build().aiServices(Assistant.class));
    }
    return assistant;
  }

  /** Makes this the same service on LangChain4j alone. */
  Rig stock() {
    assistant = build(AiServices.builder(Assistant.class));
    return this;
  }

  /** The tool results in the agent's last request. */
  List<ToolExecutionResultMessage> results() {
    return only(ToolExecutionResultMessage.class, agent.lastRequest().messages());
  }

  /** The last tool result that the agent saw. */
  String told() {
    return results().get(results().size() - 1).text();
  }

  List<ToolExecutionRequest> storedCalls() {
    return only(AiMessage.class, memory.messages()).stream()
        .flatMap(reply -> reply.toolExecutionRequests().stream())
        .toList();
  }

  List<ToolExecutionResultMessage> storedResults() {
    return only(ToolExecutionResultMessage.class, memory.messages());
  }

  <T extends RepairEvent> List<T> events(Class<T> type) {
    return only(type, events);
  }

  List<String> refusals() {
    return events(Refused.class).stream().map(Refused::reason).toList();
  }

  int turns() {
    return agent.requests().size();
  }

  int repairCalls() {
    return repairer.requests().size();
  }

  String repairPrompt() {
    return ((UserMessage) repairer.lastRequest().messages().get(1)).singleText();
  }

  RunReport report() {
    return reports.get(reports.size() - 1);
  }

  /** Each call is valid JSON and is followed at once by its one result, in order. */
  void assertMemoryIsValid() {
    Deque<ToolExecutionRequest> open = new ArrayDeque<>();
    for (ChatMessage message : memory.messages()) {
      if (message instanceof ToolExecutionResultMessage result) {
        assertThat(open).as("calls before " + result).isNotEmpty();
        assertThat(result.id()).isEqualTo(open.remove().id());
      } else {
        assertThat(open).as("calls without a result").isEmpty();
        open.addAll(message instanceof AiMessage reply ? reply.toolExecutionRequests() : List.of());
      }
    }
    assertThat(open).as("calls without a result").isEmpty();
    assertThat(storedCalls()).allMatch(stored -> ArgumentJson.isObject(stored.arguments()));
  }

  @Override
  public void onEvent(RepairEvent event) {
    events.add(event);
  }

  @Override
  public void onRun(RunReport report) {
    reports.add(report);
  }

  private Assistant build(AiServices<Assistant> builder) {
    mode.configure(builder, agent).chatMemory(memory);
    List<AiServiceTool> offered = tools.stream().map(FakeTool::asTool).toList();
    if (mode == Mode.STATIC_PROVIDER || mode == Mode.DYNAMIC_PROVIDER) {
      builder.toolProvider(provider(mode == Mode.DYNAMIC_PROVIDER, request -> offered));
    } else {
      builder.tools(offered);
    }
    if (mode.isAsync() && showsAsyncErrors) {
      builder.toolExecutionErrorHandler(ToolExecutionErrorHandler.sendExceptionMessageToLlm());
    }
    settings.accept(builder);
    return builder.build();
  }

  static ToolProvider provider(
      boolean dynamic, Function<ToolProviderRequest, List<AiServiceTool>> tools) {
    return new ToolProvider() {
      @Override
      public ToolProviderResult provideTools(ToolProviderRequest request) {
        return new ToolProviderResult(tools.apply(request));
      }

      @Override
      public boolean isDynamic() {
        return dynamic;
      }
    };
  }

  private static <T> List<T> only(Class<T> type, List<?> items) {
    return items.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
