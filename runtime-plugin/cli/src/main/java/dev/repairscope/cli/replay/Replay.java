package dev.repairscope.cli.replay;

import dev.repairscope.Approver;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.CallingTree.NodeType;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.Tokens;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.cli.log.UserRequest;
import dev.repairscope.cli.replay.RepeatedWrites.Fate;
import dev.repairscope.cli.replay.ReplayedCall.Prediction;
import dev.repairscope.internal.call.TokenSums;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.effect.Bookkeeper;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.Breakers;
import dev.repairscope.internal.engine.Engine;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.langchain4j.AnsweredCall;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.policy.Approval;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.region.BlameEstimator;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Says what a policy would have done with recorded calls. Each goes through the real engine, and a
 * {@link Playback} stands in for the tools and the model. Not thread-safe.
 *
 * <p>Each request is one run, with its own budget. After a repair that the recording confirms, the
 * replay goes on behind the calls that it took over; after any other, as the agent really did.
 * Approvals are taken as given, and {@code mode: observe} is replayed as if it were enforced.
 */
public final class Replay {
  /** Between the calls of a log without times, so that no breaker has a reason to stay open. */
  private static final Duration PAUSE = Duration.ofMinutes(10);

  private final Core core;
  private final RecordedTools tools;
  private final List<RepairEvent> events = Collections.synchronizedList(new ArrayList<>());
  private volatile Instant now = Instant.EPOCH;
  private long runs;

  /** Both lists are in the order of the calls. */
  public record Findings(List<ReplayedCall> calls, List<RepeatedWrites.Repeat> repeats) {}

  public Replay(PolicyRules policy) {
    InstantSource recordedTime = () -> now;
    Clock clock = recordedTime.withZone(ZoneOffset.UTC);
    RepairListener listener =
        new RepairListener() {
          @Override
          public void onEvent(RepairEvent event) {
            events.add(event);
          }
        };
    Engine engine =
        new Engine(
            policy,
            request -> approves(policy, request),
            List.of(listener),
            new BlameEstimator(),
            UnaryOperator.identity(),
            clock,
            wait -> CompletableFuture.completedFuture(null),
            new Masker(policy.masks()),
            new Breakers(clock),
            new Bookkeeper(new MemoryLedger(), clock, new Masker(List.of())));
    core = new Core(engine, null);
    tools = new RecordedTools(core);
  }

  /** The tools of a run as the engine sees them under this policy. */
  public Toolbox toolsOf(RecordedRun run) {
    return tools.of(run);
  }

  /** The run must have been recorded with its content. */
  public Findings findings(RecordedRun run) {
    OfferedTools toolbox = tools.of(run);
    RepeatedWrites writes = new RepeatedWrites(toolbox);
    List<ReplayedCall> findings = new ArrayList<>();
    for (UserRequest request : UserRequest.in(run)) {
      Agent agent = core.startAgent("replay " + ++runs, "", EarlierTurns.of(run, request));
      findings.addAll(replay(request, agent, toolbox, writes));
      request.withheld().forEach(writes::addWithheld);
    }
    return new Findings(findings, writes.repeats());
  }

  private List<ReplayedCall> replay(
      UserRequest request, Agent agent, OfferedTools toolbox, RepeatedWrites writes) {
    List<RecordedCall> calls = request.calls();
    Savings savings = new Savings(request);
    List<ReplayedCall> findings = new ArrayList<>();
    Map<Integer, Supplier<Tokens>> unsure = new LinkedHashMap<>();
    RecordedCall previous = null;
    for (int index = 0; index < calls.size(); index++) {
      RecordedCall call = calls.get(index);
      if (call.byRepair()) {
        continue;
      }
      if (savings.isTakenOver(call)) {
        writes.add(call, Fate.SENT_BY_REPAIR);
        continue;
      }
      // A mask or a cut can break arguments that were sound, and the engine would judge the damage.
      if (call.isObscured() && !call.neverRan() && !toolbox.read(call.sent()).fits()) {
        if (call.wentWrong()) {
          findings.add(
              new ReplayedCall(
                  call,
                  Prediction.UNKNOWN,
                  "its arguments are masked or cut",
                  "",
                  TokenSums.NONE,
                  List.of()));
        }
        continue;
      }
      Node turn = call.author();
      if (turn != null
          && turn.type() == NodeType.MODEL_TURN
          && (previous == null || !call.isInSameReplyAs(previous))) {
        agent.endTurn(turn.output(), true, turn.tokens());
      }
      previous = call;
      Judgement judgement = judge(agent, toolbox, calls, index);
      writes.add(
          call,
          judgement.answer().kind().isNotice() && judgement.playback().firstRequest().isEmpty()
              ? Fate.STOPPED
              : Fate.LET_THROUGH);
      int position = index;
      for (ReplayedCall finding : judgement.findings(savings)) {
        if (finding.verdict() == Prediction.LIKELY) {
          unsure.put(
              findings.size(), () -> savings.takeOver(call, judgement.playback().followed()));
        } else if (call.wentWrong() && !finding.prompts().isEmpty()) {
          unsure.put(findings.size(), () -> savings.takeOverRecovery(position));
        }
        findings.add(finding);
      }
    }
    // These come last, so that they claim no turn which a sure repair saves.
    unsure.forEach((place, saved) -> findings.set(place, findings.get(place).saving(saved.get())));
    return findings;
  }

  private Judgement judge(Agent agent, OfferedTools toolbox, List<RecordedCall> calls, int index) {
    long start = calls.get(index).node().startMillis();
    now = start > 0 ? Instant.ofEpochMilli(start) : now.plus(PAUSE);
    events.clear();
    Playback playback = new Playback(toolbox, calls, index);
    tools.play(playback);
    AgentCall site = playback.arrive(agent, null);
    AnsweredCall answer = playback.answer(site).join();
    return new Judgement(calls.get(index), site, answer, playback, List.copyOf(events));
  }

  /** Nobody is taken to vouch for the agent's resend of a write whose outcome is unknown. */
  private static boolean approves(PolicyRules policy, Approver.Request request) {
    return !request.proposed().equals(request.requested())
        || policy.forTool(request.proposed().tool(), null, null).approval() == Approval.ALWAYS;
  }
}
