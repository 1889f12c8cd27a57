package dev.repairscope.internal.langchain4j;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.internal.call.Agent;
import dev.repairscope.internal.call.Conversation;
import dev.repairscope.internal.call.Engine;
import dev.repairscope.internal.run.RunningCall;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The state of one call of an AI service method.
 *
 * <p>It is kept under the invocation's id as a weak key, because a stream that is never started, or
 * is abandoned, fires no event at which to forget it. So nothing reachable from here may refer to
 * the {@code InvocationContext}, which holds that key.
 */
record Invocation(Agent agent, Transcript transcript, Runnable leaveTeam) {
  private static final Map<UUID, Invocation> LIVE =
      Collections.synchronizedMap(new WeakHashMap<>());

  static @Nullable Invocation find(@Nullable UUID id) {
    return id == null ? null : LIVE.get(id);
  }

  static Invocation start(
      Engine engine, Team team, InvocationContext context, List<ChatMessage> messages) {
    RunningCall caller = callerOf(context);
    Team.Place place = caller == null ? team.join(context).orElse(null) : null;
    Agent agent =
        new Agent(
            engine,
            context.invocationId().toString(),
            context.methodName(),
            new Conversation(context.userMessage(), messages),
            place == null ? caller : place.caller());
    agent.beginTurn();
    Invocation invocation =
        new Invocation(agent, new Transcript(), place == null ? () -> {} : place.leave());
    LIVE.put(context.invocationId(), invocation);
    return invocation;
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
    return RunningCall.current()
        .or(
            () ->
                Optional.ofNullable(find(context.parentInvocationId()))
                    .flatMap(parent -> parent.agent.runningCall()))
        .orElse(null);
  }
}
