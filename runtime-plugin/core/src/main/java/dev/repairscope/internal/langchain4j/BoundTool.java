package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.exception.ToolExecutionException;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.call.Tool;
import java.util.Arrays;

/**
 * A compiled tool, with LangChain4j's own objects for it.
 *
 * @param executor as the application gave it
 * @param runner the one that is called
 */
record BoundTool(
    Tool tool, ToolSpecification specification, ToolExecutor executor, ToolExecutor runner) {
  BoundTool(Tool tool, ToolSpecification specification, ToolExecutor executor) {
    this(tool, specification, executor, MethodExecutors.keepingExceptions(executor));
  }

  /**
   * Whether the application's own executor would have turned this exception into an error result.
   */
  boolean returnsAsResult(Throwable error) {
    return !runner.equals(executor) && error instanceof ToolExecutionException;
  }

  private static final ClassValue<Boolean> RUNS_ASYNC =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Arrays.stream(type.getMethods())
              .anyMatch(
                  method ->
                      method.getName().equals("executeAsync")
                          && method.getDeclaringClass() != ToolExecutor.class);
        }
      };

  /** Asked beforehand, because trying and falling back could run a body twice. */
  boolean runsAsync() {
    return Features.ASYNC_TOOLS && RUNS_ASYNC.get(executor.getClass());
  }
}
