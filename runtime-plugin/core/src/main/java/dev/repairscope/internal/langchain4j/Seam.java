package dev.repairscope.internal.langchain4j;

import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolService;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Installs the engine in an AI service, after making sure that LangChain4j still has room for it.
 */
public final class Seam {
  /** The overrides without which calls would pass unseen, on any release. */
  private static final Set<String> ESSENTIAL = Set.of("createContext", "executeTool");

  private Seam() {}

  public static <T> AiServices<T> aiServices(Class<T> type, Core core) {
    try {
      return AiServices.builder(context(type, core, Team.NONE));
    } catch (LinkageError e) {
      throw misfit(e.toString(), e);
    }
  }

  static AiServiceContext context(Class<?> type, Core core, Team team) {
    try {
      requireOverrides(
          RepairingToolService.class,
          ToolService.class,
          name -> ESSENTIAL.contains(name) || (Features.ASYNC_TOOLS && name.equals("startTool")));
      requireOverrides(InterceptingToolService.class, ToolService.class, ESSENTIAL::contains);
      if (Features.ROUND_HOOKS) {
        requireOverrides(RoundHooksToolService.class, ToolService.class, name -> true);
      }
      return new CoveredContext(type, core, team);
    } catch (LinkageError e) {
      throw misfit(e.toString(), e);
    }
  }

  /**
   * An override whose original has moved would link, never be called, and let calls pass unseen.
   */
  static void requireOverrides(Class<?> ours, Class<?> theirs, Predicate<String> needed) {
    for (Method method : ours.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers()) && needed.test(method.getName())) {
        try {
          theirs.getMethod(method.getName(), method.getParameterTypes());
        } catch (NoSuchMethodException e) {
          throw misfit(
              theirs.getSimpleName() + "." + method.getName() + " is missing or has changed", e);
        }
      }
    }
  }

  private static IllegalStateException misfit(String detail, Throwable cause) {
    return new IllegalStateException(
        "RepairScope cannot hook into the AI services of the LangChain4j on the class path ("
            + detail
            + "). It is tested with 1.14.1 to 1.24. Use one of those for both langchain4j and langchain4j-core. On a later release, you can cover your tools with scope.wrap.",
        cause);
  }
}
