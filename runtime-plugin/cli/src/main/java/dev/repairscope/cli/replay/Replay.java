package dev.repairscope.cli.replay;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.CallingTree.Node;
import dev.repairscope.Effect;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairListener;
import dev.repairscope.cli.log.RecordedCall;
import dev.repairscope.cli.log.RecordedRun;
import dev.repairscope.internal.effect.Bookkeeper;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.AgentCall;
import dev.repairscope.internal.engine.Breakers;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.Engine;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.langchain4j.AnsweredCall;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.ToolCatalog;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.region.BlameEstimator;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says what a policy would have done with recorded calls. Each goes through the real engine, and a
 * {@link Playback} stands in for the tools and the model. Not thread-safe.
 *
 * <p>Each request is one run, with its own budget. After a repair that the recording confirms, the
 * replay goes on behind the calls that it took over; after any other, as the agent really did.
 * Approvals are taken as given, and {@code mode: observe} is replayed as if it were enforced.
 */
public final class Replay {
  private final Core core;
  private final ToolCatalog catalog;
  private final Specifications specifications;
  private final List<RepairEvent> events = Collections.synchronizedList(new ArrayList<>());
  private final ToolExecutor tools = new RecordedTools();
  private volatile @Nullable Playback playback;
  private volatile Instant now = Instant.EPOCH;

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
            request -> true,
            List.of(listener),
            new BlameEstimator(),
            UnaryOperator.identity(),
            clock,
            wait -> CompletableFuture.completedFuture(null),
            new Masker(policy.masks()),
            new Breakers(clock),
            new Bookkeeper(new MemoryLedger(), Clock.systemUTC(), new Masker(List.of())));
    core = new Core(engine, null);
    catalog = core.newCatalog();
    specifications = new Specifications(engine.policy());
  }

  /** In the order of the calls. The run must have been recorded with its content. */
  public List<ReplayedCall> findings(RecordedRun run) {
    List<ToolSpecification> offered = specifications.of(run);
    Map<String, ToolExecutor> executors = new HashMap<>();
    offered.forEach(tool -> executors.put(tool.name(), tools));
    OfferedTools toolbox = catalog.offer(offered, executors);
    List<ReplayedCall> findings = new ArrayList<>();
    RecordedCall.byRequest(run).forEach(request -> replay(request, toolbox, findings));
    return findings;
  }

  private void replay(
      RecordedCall.UserRequest request, OfferedTools toolbox, List<ReplayedCall> findings) {

    Agent agent = core.startAgent("replay", "", Conversation.of(request.text()));
    List<RecordedCall> calls = request.calls();
    Savings savings = new Savings(calls);
    Node turn = null;
    for (int index = 0; index < calls.size(); index++) {
      RecordedCall call = calls.get(index);
      if (call.byRepair() || savings.isTakenOver(call)) {
        continue;
      }
      if (turn == null || !turn.equals(call.author())) {
        turn = call.author();
        agent.beginTurn();
      }
      // A log without times gives no breaker a reason to stay open.
      long start = call.node().startMillis();
      now = start > 0 ? Instant.ofEpochMilli(start) : now.plus(Duration.ofDays(1));
      events.clear();
      ToolExecutionRequest sent =
          ToolExecutionRequest.builder().name(call.tool()).arguments(call.node().input()).build();
      Playback current = new Playback(toolbox, sent, calls, index, this::isRead);
      playback = current;
      AgentCall site = current.arrive(agent, null);
      AnsweredCall answer = current.answer(site).join();
      findings.addAll(
          new Judgement(call, site, answer, current, List.copyOf(events)).findings(savings));
    }
  }

  private boolean isRead(String tool) {
    return core.policy().forTool(tool, null, null).effect() == Effect.READ;
  }

  /** One executor for all, so that each tool's schema is compiled once. */
  private final class RecordedTools implements ToolExecutor {
    @Override
    public String execute(ToolExecutionRequest request, @Nullable Object memoryId) {
      return executeWithContext(request, null).resultText();
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, @Nullable InvocationContext context) {
      return Objects.requireNonNull(playback).run(request);
    }
  }
}
