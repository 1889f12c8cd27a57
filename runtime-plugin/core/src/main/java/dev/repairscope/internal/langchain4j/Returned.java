package dev.repairscope.internal.langchain4j;

import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.internal.call.ToolResult;
import org.jspecify.annotations.Nullable;

/** An executor's result, with its text read once. */
record Returned(ToolExecutionResult result, String text) implements ToolResult {

  static Returned of(@Nullable ToolExecutionResult result) {
    if (result == null) {
      throw new IllegalStateException("The tool gave no result");
    }
    ToolExecutionResult settled = Results.settled(result);
    return new Returned(settled, Results.text(settled.resultContents()));
  }

  /** The executor's own object behind a result that a host of this package gave to the engine. */
  static ToolExecutionResult original(ToolResult result) {
    return ((Returned) result).result;
  }

  @Override
  public boolean isError() {
    return result.isError();
  }

  @Override
  public int contentHash() {
    return result.resultContents().hashCode();
  }
}
