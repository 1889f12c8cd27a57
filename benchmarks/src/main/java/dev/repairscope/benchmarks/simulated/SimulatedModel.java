package dev.repairscope.benchmarks.simulated;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.repairscope.benchmarks.simulated.ObservedCall.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Plays ALFWorld through the harness's tools, and answers requests for repair.
 *
 * <p>A reply is a pure function of the request, the profile and the seed: the model never sees the
 * game or the arm. It reads the steps in the request into a {@link Belief}, plans from that alone,
 * and then errs at the profile's rates. It departs from a real model in that it writes no
 * reasoning, reads a long prompt as well as a short one, and never loses track of the task.
 */
public final class SimulatedModel implements ChatModel {
  private final Profile profile;
  private final Dice dice;
  private final RequestReader reader = new RequestReader();
  private final TokenCounter tokens = new TokenCounter();

  public SimulatedModel(Profile profile, long seed) {
    this.profile = profile;
    this.dice = new Dice(seed).about("model");
  }

  @Override
  public ChatResponse doChat(ChatRequest request) {
    boolean errs = !profile.equals(Profile.FLAWLESS);
    Optional<WorkflowPrompt> workflow = WorkflowPrompt.of(request);
    if (workflow.isPresent()) {

      int draft = request.messages().size();
      return respond(
          request, AiMessage.from(SimulatedPlanner.reply(workflow.get(), draft, dice, errs)));
    }
    Transcript transcript = reader.read(request.messages());
    Set<String> offered =
        request.toolSpecifications().stream()
            .map(ToolSpecification::name)
            .collect(toUnmodifiableSet());
    ObservedCall failure = transcript.failure();
    Optional<ToolExecutionRequest.Builder> routine =
        Task.in(transcript.introduction())
            .filter(task -> failure == null)
            .flatMap(
                task ->
                    new RoutinePicker(task, transcript.steps())
                        .pick(offered, dice.about(transcript.introduction()), errs));
    if (routine.isPresent()) {
      return respond(
          request, AiMessage.from(routine.get().id("call_" + request.messages().size()).build()));
    }
    List<Call> calls =
        failure == null ? play(transcript, offered) : repair(transcript, failure, offered);
    AiMessage reply =
        calls.isEmpty()
            ? AiMessage.from(failure == null ? "I have done what I can." : "I cannot fix this.")
            : AiMessage.from(requests(calls, request.messages().size()));
    return respond(request, reply);
  }

  private ChatResponse respond(ChatRequest request, AiMessage reply) {
    return ChatResponse.builder()
        .aiMessage(reply)
        .modelName("simulated " + profile.name())
        .tokenUsage(new TokenUsage(tokens.count(request), tokens.count(reply)))
        .finishReason(
            reply.hasToolExecutionRequests() ? FinishReason.TOOL_EXECUTION : FinishReason.STOP)
        .build();
  }

  private List<Call> play(Transcript transcript, Set<String> offered) {
    Optional<Task> task = Task.in(transcript.introduction());
    if (task.isEmpty()) {
      return List.of();
    }
    RoutinePicker routines = new RoutinePicker(task.get(), transcript.steps());
    if (routines.mustCheckHands()) {
      return List.of(Call.INVENTORY);
    }
    Belief belief = new Belief(routines.singleSteps());
    List<Call> plan = new Planner(task.get(), belief).plan();
    if (plan.isEmpty()) {
      return offered.contains(Call.NEXT_TASK.tool()) ? List.of(Call.NEXT_TASK) : List.of();
    }
    Fallibility errs = fallibility(transcript, belief, task.get().object());
    int refusals = belief.refusalsInARow();
    return List.of(
        errs.repeat(belief.justRefused(), refusals)
            .or(() -> errs.slip(plan, refusals))
            .orElse(plan.get(0)));
  }

  /** The whole plan in one reply, up to and including its first mistake. */
  private List<Call> repair(Transcript transcript, ObservedCall failure, Set<String> offered) {
    Belief belief = new Belief(transcript.steps());
    String wanted =
        Task.in(transcript.introduction())
            .map(Task::object)
            .orElse(Call.typeOf(failure.call().object()));
    Fallibility errs = fallibility(transcript, belief, wanted);
    boolean firstReply = transcript.repairSteps() == 0;
    boolean justRefused = firstReply && failure.outcome() == Outcome.REFUSED;
    int refusals = belief.refusalsInARow() + (justRefused ? 1 : 0);
    Optional<Call> repeated =
        errs.repeat(justRefused ? Optional.of(failure.call()) : belief.justRefused(), refusals)
            .filter(call -> offered.contains(call.tool()));
    if (repeated.isPresent()) {
      return List.of(repeated.get());
    }
    List<Call> plan = Mender.plan(failure, belief);
    if (!plan.stream().map(Call::tool).allMatch(offered::contains)) {
      return List.of();
    }
    List<Call> calls = new ArrayList<>();
    for (int i = 0; i < plan.size(); i++) {
      Optional<Call> wrong =
          errs.slip(plan.subList(i, plan.size()), i == 0 ? refusals : 0)
              .filter(call -> offered.contains(call.tool()));
      calls.add(wrong.orElse(plan.get(i)));
      if (wrong.isPresent()) {
        break;
      }
    }
    return calls;
  }

  private Fallibility fallibility(Transcript transcript, Belief belief, String wantedType) {
    return new Fallibility(profile, dice.about(transcript.introduction()), belief, wantedType);
  }

  private static List<ToolExecutionRequest> requests(List<Call> calls, int turn) {
    return IntStream.range(0, calls.size())
        .mapToObj(
            i ->
                ToolExecutionRequest.builder()
                    .id("call_" + turn + "_" + i)
                    .name(calls.get(i).tool())
                    .arguments(calls.get(i).arguments())
                    .build())
        .toList();
  }
}
