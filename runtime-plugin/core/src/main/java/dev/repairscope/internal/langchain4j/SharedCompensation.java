package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import dev.repairscope.internal.engine.Compensation;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells an agentic workflow of each execution that it may have to undo. LangChain4j would tell it
 * of each answer instead: of a notice, for which nothing ran, and not of a repair's own calls.
 */
final class SharedCompensation {
  private final ToolService shadow = new ToolService();

  /** The shadow calls back on the thread that shows it an execution. */
  private @Nullable Compensation current;

  SharedCompensation(
      List<Object> objectsWithTools, BiConsumer<ToolExecution, Consumer<ToolExecution>> workflow) {
    shadow.tools(objectsWithTools);
    shadow.onCompensableToolExecution(
        (execution, undo) -> {
          Compensation compensation = Objects.requireNonNull(current);
          workflow.accept(execution, same -> compensation.run(() -> undo.accept(same)));
        });
  }

  synchronized void succeeded(
      ToolExecutionRequest request,
      ToolExecutionResult result,
      InvocationContext context,
      Compensation compensation) {
    current = compensation;
    ShadowRound.show(shadow, List.of(request), List.of(result), context);
  }
}
