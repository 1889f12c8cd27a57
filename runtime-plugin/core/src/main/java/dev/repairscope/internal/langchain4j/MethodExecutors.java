package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import org.slf4j.LoggerFactory;

/**
 * {@code new DefaultToolExecutor(object, method)} reduces an exception to its message, by which a
 * lost reply cannot be told from a refusal.
 */
final class MethodExecutors {
  private MethodExecutors() {}

  /** For such an executor, one for the same method that throws. For any other, itself. */
  static ToolExecutor keepingExceptions(ToolExecutor executor) {
    if (executor.getClass() != DefaultToolExecutor.class) {
      return executor;
    }
    try {
      return (Boolean) field(executor, "propagateToolExecutionExceptions")
          ? executor
          : DefaultToolExecutor.builder()
              .object(field(executor, "object"))
              .originalMethod((Method) field(executor, "originalMethod"))
              .methodToInvoke((Method) field(executor, "methodToInvoke"))
              .wrapToolArgumentsExceptions((Boolean) field(executor, "wrapToolArgumentsExceptions"))
              .propagateToolExecutionExceptions(true)
              .build();
    } catch (ReflectiveOperationException | RuntimeException e) {
      LoggerFactory.getLogger(MethodExecutors.class)
          .warn(
              "A tool's exceptions may be seen only by their message. Build its executor with propagateToolExecutionExceptions(true).",
              e);
      return executor;
    }
  }

  /**
   * The result that such an executor gives for this exception of its method, in LangChain4j's own
   * words.
   */
  static ToolExecutionResult resultOf(Throwable thrown, InvocationContext context) {
    try {
      return new DefaultToolExecutor(new Thrower(thrown), Thrower.class.getMethod("run"))
          .executeWithContext(
              ToolExecutionRequest.builder().name("run").arguments("{}").build(), context);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A tool that only throws. */
  public record Thrower(Throwable thrown) {
    @SuppressWarnings("DoNotCallSuggester") // LangChain4j calls it in order to get the exception.
    public void run() throws Throwable {
      throw thrown;
    }
  }

  private static Object field(ToolExecutor executor, String name)
      throws ReflectiveOperationException {
    Field field = DefaultToolExecutor.class.getDeclaredField(name);
    field.setAccessible(true);
    return field.get(executor);
  }
}
