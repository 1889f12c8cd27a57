package dev.repairscope.peers;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.Effect;
import dev.repairscope.RetryLaterException;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.langchain4j.DeclaresEffect;
import dev.repairscope.internal.langchain4j.Results;
import dev.repairscope.internal.langchain4j.StandIn;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One ability of a group as a tool: with its tools' parameters, or else one request in words. */
final class GroupTool implements ToolExecutor, DeclaresEffect {
  private static final String REQUEST = "request";

  private final Group group;
  private final String ability;
  private final String description;
  private final StandIn rules;
  private final @Nullable ToolSpecification ofPeers;

  GroupTool(Group group, String ability, String description) {
    this.group = group;
    this.ability = ability;
    this.description = description;
    this.rules = group.core().standIn(ability, group.declaredEffect(ability), null);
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
    Visit visit = Visit.asTool(group.core(), group.name(), input.text(), rules.timeout());
    Assignment assignment = new Assignment(group, visit, task);
    try {
      return resultOf(visit.during(() -> assignment.complete(null)));
    } catch (Worker.ErrorResult error) {
      if (rules.faultOf(error.result).isPresent()) {
        return error.result;
      }
      // An MCP client returns its timeout as a success, which only the peer's own rules know.
      throw new CompletionException(error.getMessage(), new TimeoutException());
    } catch (ReviewFailedException failed) {
      if (!assignment.hasWritten()) {
        throw failed;
      }
      // As a failure, the ledger would free its key, and a rollback would leave it out.
      return ToolExecutionResult.builder().resultText(failed.getMessage()).build();
    } catch (RetryLaterException busy) {
      throw assignment.isUnassigned() ? StandIn.nothingRan(request.name(), busy) : busy;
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
