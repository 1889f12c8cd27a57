package dev.repairscope.workflow.internal.library;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.ToolExecutionResult;
import dev.repairscope.Effect;
import dev.repairscope.RunFailedException;
import dev.repairscope.internal.call.Toolbox;
import dev.repairscope.internal.engine.Threads;
import dev.repairscope.internal.langchain4j.WorkflowLibrary;
import dev.repairscope.internal.langchain4j.WorkflowSite;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.text.Spelling;
import dev.repairscope.workflow.WorkflowException;
import dev.repairscope.workflow.WorkflowResult;
import dev.repairscope.workflow.internal.live.Execution;
import dev.repairscope.workflow.internal.live.LiveRun;
import dev.repairscope.workflow.internal.live.Planner;
import dev.repairscope.workflow.internal.patch.Effects;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.Documents;
import dev.repairscope.workflow.internal.plan.Step;
import dev.repairscope.workflow.internal.plan.Validator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A workflow of the library, as a tool. */
final class SavedWorkflow implements WorkflowLibrary.Saved {
  private static final Logger LOG = LoggerFactory.getLogger(SavedWorkflow.class);

  private final Definition workflow;
  private final ToolSpecification specification;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();

  SavedWorkflow(Definition workflow) {
    this.workflow = workflow;
    JsonObjectSchema.Builder parameters = JsonObjectSchema.builder();
    Map<String, Definition.Input> inputs = Objects.requireNonNull(workflow.inputs());
    inputs.forEach((name, input) -> addParameter(parameters, name, input));
    parameters.required(
        inputs.keySet().stream().filter(name -> !workflow.isOptional(name)).toList());
    this.specification =
        ToolSpecification.builder()
            .name(workflow.name())
            .description(workflow.description().isEmpty() ? null : workflow.description())
            .parameters(parameters.build())
            .build();
  }

  @Override
  public ToolSpecification specification() {
    return specification;
  }

  /**
   * One policy may serve several services, so a workflow that has nothing to do with this one is
   * left out.
   */
  @Override
  public Optional<Effect> effectWith(Toolbox tools, boolean complete) {
    if (tools.names().stream()
        .map(Spelling::fold)
        .anyMatch(Spelling.fold(workflow.name())::equals)) {
      throw Documents.fault(
          workflow.place(),
          "the service already has a tool named "
              + Place.quote(workflow.name())
              + "; rename the workflow");
    }
    List<String> called = workflow.steps().stream().flatMap(Step::tools).distinct().toList();
    List<String> missing = called.stream().filter(name -> tools.resolve(name).isEmpty()).toList();
    boolean unrelated =
        missing.size() == called.size()
            && missing.stream().allMatch(name -> Spelling.nearest(name, tools.names()).isEmpty());
    if (!missing.isEmpty() && (unrelated || !complete)) {
      if ((complete || !tools.names().isEmpty()) && warned.add(missing.get(0))) {
        LOG.warn(
            workflow.place().say("the workflow is not offered while a service lacks " + missing));
      }
      return Optional.empty();
    }
    Validator.validate(workflow.steps(), Set.of(Definition.INPUT), tools);
    return Optional.of(
        workflow.steps().stream().anyMatch(step -> Effects.acts(step, tools))
            ? Effect.WRITE
            : Effect.READ);
  }

  @Override
  public ToolExecutionResult run(String arguments, WorkflowSite site) {
    ObjectNode input = Definition.inputOf(arguments);
    LiveRun live = new LiveRun(site);
    Planner planner = new Planner(live);
    try {
      planner.adopt(workflow, input);
    } catch (WorkflowException misfit) {
      return ToolExecutionResult.builder()
          .isError(true)
          .resultText("No step ran: " + misfit.getMessage())
          .build();
    }
    Execution execution = Execution.of(live, planner, workflow, true, input, null);
    if (execution.abort().isPresent()) {
      throw Threads.unchecked(execution.abort().get());
    }
    boolean stopped = execution.status() != WorkflowResult.Status.COMPLETED;
    if (stopped && site.core().policy().failWhenExhausted()) {
      throw site.agent()
          .run()
          .failure(RunFailedException.Reason.EXHAUSTED, execution.forAgent(), execution.cause());
    }
    return ToolExecutionResult.builder()
        .isError(stopped)
        .resultText(execution.forAgent().isBlank() ? "Done." : execution.forAgent())
        .build();
  }

  private static void addParameter(
      JsonObjectSchema.Builder parameters, String name, Definition.Input input) {
    String description = input.description().isEmpty() ? null : input.description();
    switch (input.type()) {
      case STRING -> parameters.addStringProperty(name, description);
      case NUMBER -> parameters.addNumberProperty(name, description);
      case INTEGER -> parameters.addIntegerProperty(name, description);
      case BOOLEAN -> parameters.addBooleanProperty(name, description);
      case LIST ->
          parameters.addProperty(name, JsonArraySchema.builder().description(description).build());
      case OBJECT ->
          parameters.addProperty(
              name,
              JsonObjectSchema.builder()
                  .description(description)
                  .additionalProperties(true)
                  .build());
    }
  }
}
