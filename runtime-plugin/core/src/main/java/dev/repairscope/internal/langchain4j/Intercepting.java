package dev.repairscope.internal.langchain4j;

import dev.langchain4j.service.tool.ToolExecutor;

/**
 * An executor that repairs. It is unwrapped when covered again, so that retries do not multiply.
 */
public interface Intercepting extends ToolExecutor {
  ToolExecutor delegate();
}
