package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolService;
import dev.langchain4j.service.tool.ToolServiceContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Tells an agentic workflow of each execution that it may have to undo.
 *
 * <p>LangChain4j would tell it of each answer instead: of a notice, for which nothing ran, and not
 * of a repair's own calls. It gives out a compensating action only while it processes a result, so
 * each execution is shown to a second tool service that nobody listens to.
 */
final class SharedCompensation {
  private final AiServiceContext unheard = new AiServiceContext(Object.class) {};
  private final ToolServiceContext noTools = ToolServiceContext.builder().build();

  SharedCompensation(
      List<Object> objectsWithTools, BiConsumer<ToolExecution, Consumer<ToolExecution>> workflow) {
    ToolService tools = unheard.toolService;
    tools.tools(objectsWithTools);
    tools.onCompensableToolExecution(workflow);
  }

  void succeeded(
      ToolExecutionRequest request, ToolExecutionResult result, InvocationContext context) {
    unheard.toolService.processToolResults(
        unheard, List.of(request), Map.of(request, result), new ArrayList<>(), context, noTools);
  }
}
