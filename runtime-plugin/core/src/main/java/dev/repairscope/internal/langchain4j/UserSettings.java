package dev.repairscope.internal.langchain4j;

import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The hooks and handlers that the user gave to the builder. We call them ourselves, once for each
 * execution, where LangChain4j would call them once around a whole repair.
 */
final class UserSettings {
  @Nullable Consumer<BeforeToolExecution> before;
  @Nullable Consumer<ToolExecution> after;
  @Nullable ToolArgumentsErrorHandler argumentsHandler;
  @Nullable ToolExecutionErrorHandler executionHandler;
  volatile @Nullable SharedCompensation sharedCompensation;
  volatile @Nullable Consumer<InvocationContext> onToolError;
  boolean handlesUnknownTools;
  boolean compensates;
  final Map<String, String> toolsUndoneBy = new HashMap<>();
}
