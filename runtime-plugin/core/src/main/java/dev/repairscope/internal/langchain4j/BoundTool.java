package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.call.Tool;
import java.util.Arrays;

/** A compiled tool, with LangChain4j's own objects for it. */
record BoundTool(Tool tool, ToolSpecification specification, ToolExecutor executor) {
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
