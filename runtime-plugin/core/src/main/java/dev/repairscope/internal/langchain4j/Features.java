package dev.repairscope.internal.langchain4j;

import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the LangChain4j on the class path has. Each feature is looked for, since a version number
 * says nothing about later releases and is lost when jars are repackaged.
 */
final class Features {
  private static final String TOOL = "dev.langchain4j.service.tool.";

  static final boolean ASYNC_TOOLS = hasMethod(TOOL + "ToolExecutor", "executeAsync");
  static final boolean RAW_ERROR = hasMethod(TOOL + "ToolErrorContext", "rawError");
  static final boolean CURRENT_INVOCATION =
      hasMethod("dev.langchain4j.internal.CurrentInvocation", "callWith");
  static final boolean PARENT_INVOCATION =
      hasMethod("dev.langchain4j.invocation.InvocationContext", "parentInvocationId");
  static final boolean CAPTURED_CONTEXT =
      hasMethod("dev.langchain4j.invocation.CapturedContextSupport", "restoringIn");
  static final boolean INVOCATION_MEMORY =
      hasMethod(
          "dev.langchain4j.service.memory.ChatMemoryService", "getOrCreateInvocationChatMemory");
  static final boolean COMPENSATION = find("dev.langchain4j.agent.tool.CompensateFor").isPresent();
  static final boolean CANCELLED_EVENT =
      find("dev.langchain4j.observability.api.event.AiServiceCancelledEvent").isPresent();

  /**
   * Whether a tool service can step in between the end of a round and the storing of its results.
   */
  static final boolean ROUND_HOOKS = hasMethod(TOOL + "ToolService", "processToolResults");

  private Features() {}

  private static boolean hasMethod(String className, String name) {
    return find(className).stream()
        .flatMap(type -> Stream.of(type.getMethods()))
        .anyMatch(method -> method.getName().equals(name));
  }

  private static Optional<Class<?>> find(String className) {
    try {
      return Optional.of(Class.forName(className, false, Features.class.getClassLoader()));
    } catch (ClassNotFoundException absent) {
      return Optional.empty();
    }
  }
}
