package dev.repairscope.peers;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.langchain4j.DeclaresEffect;
import dev.repairscope.internal.langchain4j.Results;
import org.jspecify.annotations.Nullable;

/** One ability of a group as a tool: with its tools' parameters, or else one request in words. */
final class GroupTool implements ToolExecutor, DeclaresEffect {
  private static final String REQUEST = "request";

  private final Group group;
  private final String ability;
  private final String description;
  private final @Nullable ToolSpecification ofPeers;

  GroupTool(Group group, String ability, String description) {
    this.group = group;
    this.ability = ability;
    this.description = description;
    this.ofPeers =
        group.mesh().holders(ability).get(0).worker instanceof Worker.Tool tool
            ? tool.specification()
            : null;
  }

  ToolSpecification specification() {
    return ToolSpecification.builder()
        .name(ability)
        .description(description)
        .parameters(
            ofPeers != null
                ? ofPeers.parameters()
                : JsonObjectSchema.builder()
                    .addStringProperty(REQUEST, "The whole task, with all that is needed to do it")
                    .required(REQUEST)
                    .build())
        .build();
  }

  @Override
  public @Nullable Effect effect() {
    return group.declaredEffect(ability);
  }

  @Override
  public String execute(ToolExecutionRequest request, @Nullable Object memoryId) {
    InvocationContext context = InvocationContext.builder().chatMemoryId(memoryId).build();
    return Results.text(executeWithContext(request, context).resultContents());
  }

  @Override
  public ToolExecutionResult executeWithContext(
      ToolExecutionRequest request, InvocationContext context) {
    Input input =
        ofPeers != null ? new Input.Call(request, context) : Input.Chat.of(requestIn(request));
    Task task = group.task(ability, description, input);
    Visit visit = Visit.asTool(group.core(), group.name(), input.text());
    try {
      return resultOf(visit.during(() -> new Assignment(group, visit, task).complete(null)));
    } catch (Worker.ErrorResult error) {
      return error.result;
    }
  }

  private static ToolExecutionResult resultOf(Assignment.Done done) {
    ToolExecutionResult result =
        done.output() instanceof Output.Result own
            ? own.result()
            : ToolExecutionResult.builder().resultText(done.output().text()).build();
    return done.alsoRan().isEmpty()
        ? result
        : Results.withoutContents(result)
            .resultContents(
                Results.noted(result.resultContents(), Assignment.ranNote(done.alsoRan())))
            .build();
  }

  private static String requestIn(ToolExecutionRequest call) {
    return ArgumentJson.parse(call.arguments())
        .map(arguments -> arguments.path(REQUEST).textValue())
        .filter(text -> !text.isBlank())
        .orElseThrow(
            () ->
                new ToolArgumentsException("The argument \"request\" must be the task, in words."));
  }
}
