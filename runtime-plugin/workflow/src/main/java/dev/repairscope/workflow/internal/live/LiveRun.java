package dev.repairscope.workflow.internal.live;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.RunFailedException;
import dev.repairscope.Tier;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.EarlierWrites;
import dev.repairscope.internal.engine.Screen;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.WorkflowSite;
import dev.repairscope.workflow.internal.interpret.Halt;
import dev.repairscope.workflow.internal.interpret.State;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.WorkflowPolicy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What the parts of one live run share. */
public final class LiveRun {
  private final Agent agent;
  private final OfferedTools toolbox;
  private final WorkflowSite site;
  private final WorkflowPolicy policy;
  private final Instant deadline;
  private final Screen screen;
  private final Secrets secrets;

  public LiveRun(WorkflowSite site) {
    this.site = site;
    this.agent = site.agent();
    this.toolbox = site.tools();
    this.screen = site.host().screen();
    this.secrets = new Secrets(agent.engine().masker(), new HiddenWords(agent, screen));
    agent.redactWith(secrets::mask);
    this.policy = WorkflowPolicy.of(agent.engine().policy());
    this.deadline = agent.engine().clock().instant().plus(policy.maxTime());
  }

  public Agent agent() {
    return agent;
  }

  public OfferedTools toolbox() {
    return toolbox;
  }

  public WorkflowPolicy policy() {
    return policy;
  }

  /** The most that any repair may do. */
  Tier ceiling() {
    return agent.engine().policy().observeOnly() ? Tier.NONE : policy.maxTier();
  }

  Duration timeLeft() {
    return Duration.between(agent.engine().clock().instant(), deadline);
  }

  /** Ends the run if it is interrupted or out of time. */
  void requireTime() {
    if (Thread.currentThread().isInterrupted()) {
      throw agent
          .run()
          .failure(RunFailedException.Reason.INTERRUPTED, "The workflow was interrupted", null);
    }
    if (timeLeft().compareTo(Duration.ZERO) <= 0) {
      throw outOfTime();
    }
  }

  Halt outOfTime() {
    return new Halt(
        "the limit of " + policy.maxTime().toMillis() + " ms (workflow.max-time) is reached");
  }

  /** Begins a run, whose credentials are hidden from then on. */
  public State start(List<Step> steps, JsonNode input) {
    State state = new State(steps, input);
    secrets.watch(state.variables());
    return state;
  }

  /** An error as a model or a caller may see it. */
  public String masked(String error) {
    return secrets.error(error);
  }

  /** Screens a text that results of any tool went into. */
  String screenedAsResult(String text) {
    return screen.result(new ToolCall("step", "{}"), false, text);
  }

  /**
   * The answer as the agent gets it. The transformer goes first, as it may have a stand-in for a
   * word that it hides.
   */
  String forAgent(String answer) {
    return secrets.withoutHiddenWords(answer).equals(answer)
        ? answer
        : secrets.withoutHiddenWords(screenedAsResult(answer));
  }

  EarlierWrites earlierWrites() {
    return new EarlierWrites(agent, toolbox);
  }

  Screen screen() {
    return screen;
  }

  Secrets secrets() {
    return secrets;
  }

  public WorkflowSite site() {
    return site;
  }
}
