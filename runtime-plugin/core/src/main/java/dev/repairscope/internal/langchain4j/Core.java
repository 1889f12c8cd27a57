package dev.repairscope.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.Ledger;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.Engine;
import dev.repairscope.internal.engine.RunningCall;
import dev.repairscope.internal.engine.Screen;
import dev.repairscope.internal.engine.TimeLimits;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.policy.PolicyRules;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a scope is made of, and the one way in which RepairScope's other modules reach it.
 *
 * @param repairModel the model for ARG and FULL; null if each agent's own is used
 * @param announced the tools and warnings already in the log, for services built on each request
 * @param workflows those of the policy's library
 */
public record Core(
    Engine engine,
    @Nullable ChatModel repairModel,
    Set<String> announced,
    List<WorkflowLibrary.Saved> workflows) {

  public Core(Engine engine, @Nullable ChatModel repairModel) {
    this(engine, repairModel, ConcurrentHashMap.newKeySet(), WorkflowLibrary.of(engine.policy()));
  }

  public static Core of(CoreOwner scope) {
    return Objects.requireNonNull(scope, "scope").core;
  }

  public PolicyRules policy() {
    return engine.policy();
  }

  public Clock clock() {
    return engine.clock();
  }

  public Ledger ledger() {
    return engine.books().ledger();
  }

  /** The invocation of the tool call that this thread is in. */
  public Optional<InvocationContext> currentContext() {
    return ExecutorHost.current().map(ExecutorHost::context);
  }

  /** What the caller of the tool that this thread is in lets a model see. */
  public Screen currentScreen() {
    return ExecutorHost.current().map(ExecutorHost::screen).orElse(Screen.OPEN);
  }

  /** The conversation of the tool call that this thread is in. */
  public Optional<String> currentConversation() {
    return RunningCall.current().map(call -> call.run().conversationId());
  }

  public Masker masker() {
    return engine.masker();
  }

  /** Starts a run, or joins the run of the tool call that this thread is in. */
  public Agent startAgent(String id, String name, Conversation conversation) {
    return new Agent(engine, id, name, conversation, RunningCall.current().orElse(null));
  }

  /** As {@link #startAgent}, for a workflow. */
  public Agent startWorkflow(String id, String name, Conversation conversation) {
    return new Agent(engine, id, name, true, conversation, RunningCall.current().orElse(null));
  }

  /** The agent of the AI service for which this thread is calling a model or a tool. */
  public Optional<Agent> currentAgent() {
    return Invocation.current().map(Invocation::agent);
  }

  /**
   * The rules for something that works in the place of the named tool, with an effect of its own if
   * it declares one.
   */
  public StandIn standIn(String tool, @Nullable Effect effect, @Nullable ToolExecutor executor) {
    return new StandIn(tool, policy().forTool(tool, effect, null), executor);
  }

  /** Does work on this thread, and interrupts it at the limit. Empty if it then fails. */
  public <T> Optional<T> within(Duration limit, Supplier<T> work) {
    return TimeLimits.within(limit, work);
  }

  public ToolCatalog newCatalog() {
    return new ToolCatalog(this);
  }

  /**
   * The settings of an AI service whose tool calls are repaired, for a builder to fill in.
   *
   * @throws IllegalStateException if the LangChain4j on the class path has no such way in
   */
  public AiServiceContext cover(Class<?> type, Team team) {
    return Seam.context(type, this, team);
  }

  /**
   * This core for a rehearsal, which no listener, approver, model or live breaker takes part in.
   */
  public Core isolated() {
    return new Core(engine.isolated(), null, announced, List.of());
  }
}
