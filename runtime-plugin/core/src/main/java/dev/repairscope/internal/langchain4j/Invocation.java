package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Origin;
import dev.repairscope.internal.engine.RunningCall;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The state of one call of an AI service method.
 *
 * <p>It is kept under the invocation's id as a weak key, because a stream that is never started, or
 * is abandoned, fires no event at which to forget it. So nothing reachable from here may refer to
 * the {@code InvocationContext}, which holds that key.
 *
 * @param latest what the transformer did to the latest request, if anything
 */
record Invocation(
    Agent agent,
    Transcript transcript,
    AtomicReference<@Nullable Transformation> latest,
    Runnable leaveTeam) {
  private static final Map<UUID, Invocation> LIVE =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** Stands in for LangChain4j's own current invocation, on a release that has none. */
  private static final ThreadLocal<@Nullable WeakReference<Invocation>> LAST_HEARD =
      new ThreadLocal<>();

  static @Nullable Invocation find(@Nullable UUID id) {
    return id == null ? null : LIVE.get(id);
  }

  /** The invocation for which this thread is calling a model or a tool. */
  static Optional<Invocation> current() {
    if (Features.CURRENT_INVOCATION) {
      return Optional.ofNullable(find(CurrentInvocation.invocationId()));
    }
    return Optional.ofNullable(LAST_HEARD.get())
        .map(WeakReference::get)
        .filter(last -> !last.agent.hasFinished());
  }

  static Invocation start(
      Core core, Team team, Origin origin, InvocationContext context, List<ChatMessage> messages) {
    RunningCall caller = callerOf(context);
    Team.Membership member = caller == null ? team.join(context).orElse(null) : null;
    Agent agent =
        new Agent(
            core.engine(),
            context.invocationId().toString(),
            context.methodName(),
            Messages.conversation(origin, context.userMessage(), messages, ValidHistory::paired),
            member == null ? caller : member.caller());
    if (member != null) {
      agent.mayBeRetried(team);
    }
    Invocation invocation =
        new Invocation(
            agent,
            new Transcript(),
            new AtomicReference<>(),
            member == null ? () -> {} : member.leave());
    LIVE.put(context.invocationId(), invocation);
    return invocation;
  }

  void requestIssued() {
    agent.beginTurn();
    noteOnThisThread();
  }

  void replied(ChatResponse response) {
    AiMessage reply = response.aiMessage();
    agent.endTurn(
        Objects.requireNonNullElse(reply.text(), ""),
        reply.hasToolExecutionRequests(),
        Usage.reported(response));
    transcript.replied(reply);
    noteOnThisThread();
  }

  void finish(Outcome outcome) {
    agent.finish(outcome);
    leaveTeam.run();
  }

  static void forget(InvocationContext context) {
    LIVE.remove(context.invocationId());
  }

  /** The tool call inside which this invocation began. Its thread may since have been left. */
  static @Nullable RunningCall callerOf(InvocationContext context) {
    RunningCall running = RunningCall.current().orElse(null);
    Invocation parent =
        running == null && Features.PARENT_INVOCATION ? find(context.parentInvocationId()) : null;
    return parent == null ? running : parent.agent.runningCall().orElse(null);
  }

  private void noteOnThisThread() {
    if (!Features.CURRENT_INVOCATION) {
      LAST_HEARD.set(new WeakReference<>(this));
    }
  }
}
