package dev.repairscope.workflow.internal.live;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.langchain4j.service.tool.ToolProviderRequest;
import dev.langchain4j.service.tool.ToolProviderResult;
import dev.langchain4j.service.tool.ToolService;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.ToolCatalog;
import dev.repairscope.internal.policy.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The tools that a builder was given, from objects, executors and providers. Immutable. */
public record ToolSet(
    List<Object> objects, List<AiServiceTool> fixed, List<ToolProvider> providers) {

  public static ToolSet of(
      List<Object> objects,
      Map<ToolSpecification, ToolExecutor> executors,
      List<ToolProvider> providers) {
    List<AiServiceTool> fixed = new ArrayList<>();
    objects.forEach(object -> fixed.addAll(ToolService.findTools(object)));
    executors.forEach(
        (specification, executor) ->
            fixed.add(
                AiServiceTool.builder()
                    .toolSpecification(specification)
                    .toolExecutor(executor)
                    .build()));
    return new ToolSet(List.copyOf(objects), List.copyOf(fixed), List.copyOf(providers));
  }

  /** The tools of one run. Providers are asked once, since a plan needs them all beforehand. */
  public OfferedTools toolbox(ToolCatalog catalog, InvocationContext context, UserMessage goal) {
    List<AiServiceTool> tools = new ArrayList<>(fixed);
    for (ToolProvider provider : providers) {
      ToolProviderResult provided =
          provider.provideTools(
              ToolProviderRequest.builder().invocationContext(context).userMessage(goal).build());
      tools.addAll(provided == null ? List.of() : provided.aiServiceTools());
    }
    Map<String, ToolExecutor> executors = new HashMap<>();
    for (AiServiceTool tool : tools) {
      if (executors.put(tool.name(), tool.toolExecutor()) != null) {
        throw new IllegalArgumentException(
            "Two tools are named " + Place.quote(tool.name()) + "; rename one");
      }
    }
    return catalog.offer(tools.stream().map(AiServiceTool::toolSpecification).toList(), executors);
  }
}
