package dev.repairscope.internal.langchain4j;

import dev.langchain4j.internal.CurrentInvocation;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolService;
import dev.repairscope.internal.call.Agent;
import dev.repairscope.internal.call.Engine;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;

/** Installs the interceptor in an AI service, after making sure that LangChain4j still fits it. */
public final class Seam {
  private Seam() {}

  public static <T> AiServices<T> aiServices(Class<T> type, Engine engine) {
    try {
      return AiServices.builder(context(type, engine));
    } catch (LinkageError e) {
      throw Versions.misfit(e.toString(), e);
    }
  }

  /** The agent for which this thread is calling a model or a tool. */
  public static Optional<Agent> currentAgent() {
    return Optional.ofNullable(Invocation.find(CurrentInvocation.invocationId()))
        .map(Invocation::agent);
  }

  /** A covered context, for a builder to fill in. */
  public static AiServiceContext context(Class<?> type, Engine engine) {
    return context(type, engine, Team.NONE);
  }

  /** A covered context whose invocations may join the run of a team. */
  public static AiServiceContext context(Class<?> type, Engine engine, Team team) {
    try {
      AiServiceContext context = new CoveredContext(type, engine, team);
      for (Class<?> ours = context.toolService.getClass();
          ours != ToolService.class;
          ours = ours.getSuperclass()) {
        requireOverrides(ours, ToolService.class);
      }
      return context;
    } catch (LinkageError e) {
      throw Versions.misfit(e.toString(), e);
    }
  }

  /**
   * An override whose original has moved would link, never be called, and let calls pass unseen.
   */
  static void requireOverrides(Class<?> ours, Class<?> theirs) {
    for (Method method : ours.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers())) {
        try {
          theirs.getMethod(method.getName(), method.getParameterTypes());
        } catch (NoSuchMethodException e) {
          throw Versions.misfit(
              theirs.getSimpleName() + "." + method.getName() + " is missing or has changed", e);
        }
      }
    }
  }
}
