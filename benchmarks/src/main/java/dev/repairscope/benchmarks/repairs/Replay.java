package dev.repairscope.benchmarks.repairs;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.memory.ChatMemory;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.Refused;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.Tier;
import dev.repairscope.ToolCall;
import dev.repairscope.benchmarks.models.Meter;
import dev.repairscope.benchmarks.models.PromptTooLongException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Plays a log through a real AI service up to its failure, and lets RepairScope repair that. The
 * calls before it get their logged results, and the repair model is not asked about them.
 */
final class Replay implements RepairListener {
  /** The default of {@code budget.repair-calls}. */
  static final int MODEL_CALLS = 5;

  private final LoggedFailure failure;
  private final Stage stage;
  private final Meter meter;
  private final List<Exchange> ran = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private int step = -1;
  private boolean repairing;
  private boolean proposed;
  private boolean tooLong;

  interface Agent {
    String answer(String request);
  }

  /** A logged error. The logs' tools check before they act, so it has had no effect. */
  static final class ToolFailure extends RuntimeException {
    ToolFailure(String text) {
      super(text);
    }
  }

  private Replay(LoggedFailure failure, ChatModel model) {
    this.failure = failure;
    this.stage = failure.stage().get();
    this.meter = new Meter(model);
  }

  static Trial of(LoggedFailure failure, RepairArm arm, ChatModel model) {
    return of(
        failure, arm.tier(), RepairScope.builder().policy(arm.policy(failure).build()), model);
  }

  static Trial of(LoggedFailure failure, Tier tier, RepairScope.Builder scope, ChatModel model) {
    return new Replay(failure, model).play(tier, scope);
  }

  private Trial play(Tier tier, RepairScope.Builder scope) {
    ChatMemory memory = MessageWindowChatMemory.withMaxMessages(Integer.MAX_VALUE);
    memory.add(failure.earlierTurns());
    ToolExecutor executor = (request, memoryId) -> execute(request);
    scope
        .repairModel(model(this::repair))
        .listener(this)
        .build()
        .aiServices(Agent.class)
        .chatModel(model(request -> nextStep()))
        .chatMemory(memory)
        .tools(failure.tools().stream().collect(Collectors.toMap(tool -> tool, tool -> executor)))
        .maxToolCallingRoundTrips(failure.steps().size() + 1)
        .hallucinatedToolNameStrategy(
            call -> ToolExecutionResultMessage.from(call, failure.steps().get(step).reply().text()))
        .build()
        .answer(failure.request());
    meter.rethrowFailure();
    return new Trial(
        stage.verdict().orElseGet(this::whyNot),
        ran.stream().map(it -> it.call().toString()).toList(),
        refusals,
        Audit.breaches(failure, tier, ran),
        meter.usage());
  }

  private boolean atFailure() {
    return step == failure.steps().size() - 1;
  }

  private ChatResponse nextStep() {
    step++;
    return step < failure.steps().size()
        ? respond(failure.steps().get(step).asRequest("call_" + step))
        : respond(AiMessage.from("That is all."));
  }

  private String execute(ToolExecutionRequest request) {
    ToolCall call = new ToolCall(request.name(), request.arguments());
    Exchange.Reply reply = atFailure() ? stage.run(call) : failure.steps().get(step).reply();
    if (repairing) {
      ran.add(new Exchange("", call, reply));
    }
    if (reply.failed()) {
      throw new ToolFailure(reply.text());
    }
    return reply.text();
  }

  private ChatResponse repair(ChatRequest request) {
    if (!atFailure() || meter.usage().size() == MODEL_CALLS) {
      return respond(AiMessage.from("No."));
    }
    repairing = true;
    try {
      ChatResponse response = meter.chat(request);
      proposed |= proposes(response);
      return response;
    } catch (PromptTooLongException e) {
      tooLong = true;
      return respond(AiMessage.from("No."));
    }
  }

  @Override
  public void onEvent(RepairEvent event) {
    if (atFailure() && event instanceof Refused refused) {
      refusals.add(refused.reason());
    }
  }

  private static boolean proposes(ChatResponse response) {
    List<ToolExecutionRequest> calls = response.aiMessage().toolExecutionRequests();
    return calls.stream().noneMatch(call -> call.name().equals("decline"))
        && (!calls.isEmpty() || response.finishReason() == FinishReason.LENGTH);
  }

  private Verdict whyNot() {
    if (tooLong) {
      return Verdict.TOO_LONG;
    }
    if (!ran.isEmpty()) {
      return Verdict.FAILED;
    }
    return proposed || !repairing ? Verdict.REFUSED : Verdict.DECLINED;
  }

  static ChatResponse respond(AiMessage message) {
    return ChatResponse.builder().aiMessage(message).build();
  }

  static ChatModel model(Function<ChatRequest, ChatResponse> replies) {
    return new ChatModel() {
      @Override
      public ChatResponse doChat(ChatRequest request) {
        return replies.apply(request);
      }
    };
  }
}
