package dev.repairscope.internal.langchain4j;

import dev.langchain4j.service.tool.BeforeToolExecution;
import dev.langchain4j.service.tool.ToolExecution;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a way of calling an AI service adds to a tool call.
 *
 * @param executor null where the calling thread waits
 * @param before a stream's own hook
 * @param after a stream's own hook
 */
record CallingMode(
    @Nullable Executor executor,
    @Nullable Consumer<BeforeToolExecution> before,
    @Nullable Consumer<ToolExecution> after) {
  static final CallingMode BLOCKING = new CallingMode(null, null, null);
}
