package dev.repairscope.properties;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Offers the methods of {@link Tools} as executors, directly or through a provider. */
record Executors(List<AiServiceTool> tools, boolean isDynamic) implements ToolProvider {
  private static final List<Map.Entry<Method, ToolSpecification>> METHODS =
      Stream.of(Tools.class.getMethods())
          .filter(method -> method.isAnnotationPresent(Tool.class))
          .sorted(Comparator.comparing(Method::getName))
          .map(method -> Map.entry(method, ToolSpecifications.toolSpecificationFrom(method)))
          .toList();

  /** The arguments that reach an opaque executor are given to {@code received}. */
  static List<AiServiceTool> of(Tools tools, boolean opaque, Consumer<String> received) {
    List<AiServiceTool> all = new ArrayList<>();
    for (Map.Entry<Method, ToolSpecification> method : METHODS) {
      ToolExecutor executor =
          DefaultToolExecutor.builder()
              .object(tools)
              .originalMethod(method.getKey())
              .methodToInvoke(method.getKey())
              .wrapToolArgumentsExceptions(true)
              .propagateToolExecutionExceptions(true)
              .build();
      all.add(
          AiServiceTool.builder()
              .toolSpecification(method.getValue())
              .toolExecutor(opaque ? new Opaque(executor, received) : executor)
              .build());
    }
    return all;
  }

  @Override
  public ToolProviderResult provideTools(ToolProviderRequest request) {
    return new ToolProviderResult(tools);
  }

  /** Shows nothing of a tool but its schema, as an MCP client does. */
  private record Opaque(ToolExecutor method, Consumer<String> received) implements ToolExecutor {
    @Override
    public String execute(ToolExecutionRequest request, Object memoryId) {
      return method.execute(request, memoryId);
    }

    @Override
    public ToolExecutionResult executeWithContext(
        ToolExecutionRequest request, InvocationContext context) {
      received.accept(request.arguments());
      return method.executeWithContext(request, context);
    }

    @Override
    public CompletableFuture<ToolExecutionResult> executeAsync(
        ToolExecutionRequest request, InvocationContext context) {
      received.accept(request.arguments());
      return method.executeAsync(request, context);
    }
  }
}
