package dev.repairscope.properties;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.observability.api.listener.ToolExecutedEventListener;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import dev.langchain4j.service.tool.ToolProvider;
import dev.repairscope.Approver;
import dev.repairscope.FakeTime;
import dev.repairscope.Mode;
import dev.repairscope.Mode.Assistant;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.RunReport;
import dev.repairscope.properties.Scenario.Handlers;
import dev.repairscope.testing.ScriptedModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Plays a scenario on a real AI service, with or without RepairScope, and keeps what was seen. */
final class Conversation implements RepairListener {
  static final String HIDDEN = "Something went wrong.";

  static final Step ABORTED = new Step.Ended(Abort.class, null);

  /** What the user's aborting handlers throw. */
  static final class Abort extends RuntimeException {}

  /** How a turn ended, with the memory that it left. */
  record Turn(
      int number,
      Throwable thrown,
      List<ChatMessage> memory,
      Duration waited,
      List<RunReport> reports) {}

  final Scenario scenario;
  final World world;
  final List<Step> steps = list();
  final List<Round> rounds = list();
  final List<Turn> turns = list();
  final List<RepairEvent> events = list();

  /** The raw arguments, events and threads that the application saw. */
  final List<String> observed = list();

  private final List<RunReport> reports = list();
  private final ChatMemory memory;
  private final FakeTime time = new FakeTime();
  private final Background background;
  private final RandomAgent agent;
  private final Thread caller = Thread.currentThread();

  private Conversation(Scenario scenario, boolean covered) {
    this.scenario = scenario;

    this.memory = MessageWindowChatMemory.withMaxMessages(scenario.window());
    this.background = new Background(scenario.rules().slow() != null);
    this.world = new World(scenario, covered, background, this::log);
    this.agent = new RandomAgent(scenario);
  }

  static Conversation onStock(Scenario scenario) {
    return CachingClassLoader.during(() -> new Conversation(scenario, false).play(null));
  }

  static Conversation throughRepairScope(Scenario scenario) {
    Conversation conversation = new Conversation(scenario, true);
    return CachingClassLoader.during(() -> conversation.play(conversation.scope()));
  }

  List<Round> roundsOf(int turn) {
    return rounds.stream().filter(round -> round.turn == turn).toList();
  }

  @Override
  public void onEvent(RepairEvent event) {
    events.add(event);
  }

  @Override
  public void onRun(RunReport report) {
    reports.add(report);
  }

  private Conversation play(RepairScope scope) {
    Assistant assistant = service(scope).build();
    while (turns.size() < scenario.turns()) {
      List<String> answer = new ArrayList<>();
      Throwable thrown =
          catchThrowable(
              () -> answer.add(scenario.calling().mode().ask(assistant, RandomAgent.QUESTION)));
      background.awaitSlowCalls();
      steps.add(thrown == null ? new Step.Ended(null, answer.get(0)) : Step.Ended.by(thrown));
      Duration waited = time.waits.stream().reduce(Duration.ZERO, Duration::plus);
      turns.add(new Turn(turns.size(), thrown, memory.messages(), waited, List.copyOf(reports)));
      time.waits.clear();
      reports.clear();
    }
    return this;
  }

  private RepairScope scope() {
    RepairScope.Builder scope =
        RepairScope.builder()
            .clock(time)
            .sleeper(time)
            .contextCarrier(background::track)
            .listener(this)
            .repairModel(new ScriptedModel().always(this::repair));
    if (scenario.rules().policy() != null) {
      scope.policy(scenario.rules().policy());
    }
    return (scenario.hasApprover() ? scope.approver(this::approve) : scope).build();
  }

  private AiServices<Assistant> service(RepairScope scope) {
    Calling calling = scenario.calling();
    AiServices<Assistant> service =
        scope == null || calling.wrapped()
            ? AiServices.builder(Assistant.class)
            : scope.aiServices(Assistant.class);
    ScriptedModel model = new ScriptedModel().always(this::reply);
    if (calling.mode().streams()) {
      service.streamingChatModel(model.streaming(Runnable::run));
    } else {
      service.chatModel(model);
    }
    if (calling.isConcurrent()) {
      service.executeToolsConcurrently(background);
    }
    Tools tools = new Tools(world);
    if (calling.usesProvider()) {
      ToolProvider provider =
          new Executors(
              Executors.of(tools, scenario.opaque(), observed::add),
              calling.mode() == Mode.DYNAMIC_PROVIDER);
      service.toolProvider(scope != null && calling.wrapped() ? scope.wrap(provider) : provider);
    } else if (scenario.opaque()) {
      service.tools(Executors.of(tools, true, observed::add));
    } else {
      service.tools(tools);
    }
    if (scenario.compensates()) {
      Bookings.addTo(service, world);
    }
    if (scenario.handlers() != Handlers.NONE) {
      service.toolExecutionErrorHandler((error, context) -> handle());
      service.toolArgumentsErrorHandler((error, context) -> handle());
    }
    ToolExecutedEventListener listener =
        event -> observed.add(event.request() + event.resultText());
    return service.chatMemory(memory).registerListener(listener);
  }

  private ToolErrorHandlerResult handle() {
    if (scenario.handlers() == Handlers.ABORTING) {
      throw new Abort();
    }
    return ToolErrorHandlerResult.text(HIDDEN);
  }

  private AiMessage reply(ChatRequest request) {
    background.awaitSlowCalls();
    int turn = turns.size();
    List<Asked> calls = agent.reply(turn, roundsOf(turn).size(), request.messages());
    steps.add(new Step.Requested(request.parameters()));
    request.messages().forEach(message -> steps.add(Step.of(message)));
    steps.add(new Step.Replied(calls));
    rounds.add(new Round(turn, request.messages(), calls));
    return calls.isEmpty()
        ? AiMessage.from("Done.")
        : AiMessage.from(calls.stream().map(Asked::request).toList());
  }

  private AiMessage repair(ChatRequest request) {
    background.awaitSlowCalls();
    steps.add(new Step.RepairAsked());
    round().repairRequests.add(request);
    return HostileRepairer.reply(scenario, rounds);
  }

  private boolean approve(Approver.Request request) {
    boolean approves = new Dice(scenario.seed(), request.proposed().toString()).oneIn(2);
    if (approves) {
      round().approved.add(request.proposed());
    }
    return approves;
  }

  private void log(Step.Ran ran) {
    steps.add(ran);
    round().ran.add(ran);
    if (!scenario.rules().of(ran.call().action()).timed() && !scenario.calling().isAsync()) {
      observed.add("on the caller's thread: " + Thread.currentThread().equals(caller));
    }
  }

  private Round round() {
    return rounds.get(rounds.size() - 1);
  }

  private static <T> List<T> list() {
    return Collections.synchronizedList(new ArrayList<>());
  }
}
