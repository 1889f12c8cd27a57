package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Tells an agentic workflow of each execution that it may have to undo. LangChain4j would tell it
 * of each answer instead: of a notice, for which nothing ran, and not of a repair's own calls.
 */
final class SharedCompensation {
  private final ToolService shadow = new ToolService();

  /** The shadow calls back on the thread that shows it an execution. */
  private Runnable undone = () -> {};

  SharedCompensation(
      List<Object> objectsWithTools, BiConsumer<ToolExecution, Consumer<ToolExecution>> workflow) {
    shadow.tools(objectsWithTools);
    shadow.onCompensableToolExecution(
        (execution, undo) -> {
          Runnable ofThisExecution = undone;
          workflow.accept(execution, undo.andThen(same -> ofThisExecution.run()));
        });
  }

  synchronized void succeeded(
      ToolExecutionRequest request,
      ToolExecutionResult result,
      InvocationContext context,
      Runnable undone) {
    this.undone = undone;
    ShadowRound.show(shadow, List.of(request), List.of(result), context);
  }
}
