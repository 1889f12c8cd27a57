package dev.repairscope.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.repairscope.RepairScope;
import dev.repairscope.RunFailedException;
import dev.repairscope.RunReport;
import dev.repairscope.RunReport.Outcome;
import dev.repairscope.ToolCall;
import dev.repairscope.internal.effect.WriteState;
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.Run;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.ToolCatalog;
import dev.repairscope.workflow.WorkflowResult.Status;
import dev.repairscope.workflow.internal.interpret.Halt;
import dev.repairscope.workflow.internal.live.LiveModel;
import dev.repairscope.workflow.internal.live.LiveRun;
import dev.repairscope.workflow.internal.live.LiveTools;
import dev.repairscope.workflow.internal.live.Planner;
import dev.repairscope.workflow.internal.live.ToolSet;
import dev.repairscope.workflow.internal.plan.Definition;
import dev.repairscope.workflow.internal.plan.Validator;
import dev.repairscope.workflow.internal.replay.Audit;
import dev.repairscope.workflow.internal.replay.Recorder;
import dev.repairscope.workflow.internal.replay.Tape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs workflows on LangChain4j tools, under a scope's policy, budget and listeners.
 *
 * <pre>{@code
 * Workflows workflows = Workflows.builder(scope).chatModel(model).tools(shop).build();
 * String answer = workflows.run("Charge and ship order A-17").answer();
 * }</pre>
 *
 * <p>Thread-safe. A run takes place on the calling thread. One that does not complete says so in
 * its result, or under {@code on-exhausted: fail} throws a {@link RunFailedException}.
 */
public final class Workflows {
  private final Core core;
  private final @Nullable ChatModel model;
  private final ToolSet tools;
  private final ToolCatalog catalog;

  private Workflows(Builder builder) {
    this.core = builder.core;
    this.model = builder.model;
    this.tools = ToolSet.of(builder.objects, builder.executors, builder.providers);
    this.catalog = core.newCatalog();
  }

  /** Starts on the policy, listeners and approver of this scope. */
  public static Builder builder(RepairScope scope) {
    return new Builder(Core.of(scope));
  }

  /**
   * Has the model write a workflow for the goal, and runs it.
   *
   * @throws WorkflowException if the model writes no valid workflow. No tool has then run.
   */
  public WorkflowResult run(String goal) {
    return execute(goal, null, Map.of());
  }

  /**
   * Runs this workflow. A model sees the goal only in an {@code ask} step or a revision.
   *
   * @param input what the workflow reads as {@code input}: JSON values, records, beans, and dates,
   *     which become ISO 8601 text
   * @throws WorkflowException if the workflow does not fit the tools. No tool has then run.
   */
  public WorkflowResult run(String goal, Workflow workflow, Map<String, ?> input) {
    return execute(goal, Objects.requireNonNull(workflow, "workflow"), input);
  }

  /**
   * Checks a workflow's tools, arguments and references without running it.
   *
   * @throws WorkflowException with each fault and its line
   */
  public void validate(Workflow workflow) {
    Validator.validate(
        workflow.definition().steps(),
        Set.of(Definition.INPUT),
        tools.toolbox(catalog, newContext(), UserMessage.from("Validate a workflow")));
  }

  /**
   * Finds the revisions of a run that interrupted a workflow which would have reached the goal.
   * Only the sandboxes' tools run, and no model is asked.
   *
   * @param sandboxes gives a fresh one for each revision
   * @return a finding for each revision that changed the workflow, in order
   * @throws IllegalArgumentException if a sandbox offers one of the real tools
   */
  public List<Sandbox.Finding> audit(Recording recording, Supplier<? extends Sandbox> sandboxes) {
    return Audit.of(recording.tape(), core, () -> requireNothingReal(sandboxes.get()));
  }

  private Sandbox requireNothingReal(Sandbox sandbox) {
    Set<Object> real = Collections.newSetFromMap(new IdentityHashMap<>());
    real.addAll(tools.objects());
    tools.fixed().forEach(tool -> real.add(tool.toolExecutor()));
    if (Stream.concat(sandbox.tools().stream(), sandbox.executors().values().stream())
        .anyMatch(real::contains)) {
      throw new IllegalArgumentException(
          "The sandbox offers a tool that real runs use. Give it stand-ins, as an audit repeats writes.");
    }
    return sandbox;
  }

  private WorkflowResult execute(String goal, @Nullable Workflow supplied, Map<String, ?> given) {
    if (goal.isBlank()) {
      throw new IllegalArgumentException("The goal is blank; say what the workflow is to achieve");
    }
    JsonNode input = Inputs.of(given);
    UserMessage request = UserMessage.from(goal);
    InvocationContext context = newContext();
    OfferedTools toolbox = tools.toolbox(catalog, context, request);
    catalog.announce(toolbox);
    catalog.checkRules(toolbox);
    // As an earlier message, the input grounds the values that a repair takes from it.
    List<Conversation.Message> messages =
        given.isEmpty()
            ? List.of()
            : List.of(new Conversation.Message.Instructions(input.toString()));
    Agent agent =
        core.startWorkflow(
            String.valueOf(context.invocationId()),
            "workflow",
            new Conversation(goal, () -> messages));
    Outcome outcome = Outcome.FAILED;
    try {
      WorkflowResult result = execute(new LiveRun(agent, toolbox, context, model), supplied, input);
      outcome = result.report().outcome();
      return result;
    } catch (Halt whilePlanning) {
      throw new WorkflowException(
          "The model wrote no workflow: " + whilePlanning.getMessage(), null);
    } finally {
      agent.finish(outcome);
    }
  }

  private WorkflowResult execute(LiveRun live, @Nullable Workflow supplied, JsonNode input) {
    Planner planner = new Planner(live);
    Workflow workflow = supplied != null ? supplied : new Workflow(planner.plan());
    if (supplied != null) {
      planner.adopt(supplied.definition(), input);
    }
    LiveTools calls = new LiveTools(live);
    LiveModel reviser = new LiveModel(live, calls, planner, supplied != null);
    Tape tape;
    try {
      tape =
          Recorder.record(
              live.agent().conversation().request(),
              live.start(workflow.definition().steps(), input),
              live.policy().maxSteps(),
              calls,
              reviser);
    } finally {
      calls.finish();
    }
    Status status = tape.ending().status();
    String text = tape.ending().text();
    Run run = live.agent().run();
    List<ToolCall> unknown = run.writes().thatEnded(WriteState.UNKNOWN);
    if (status == Status.COMPLETED && !unknown.isEmpty()) {
      status = Status.OUTCOME_UNKNOWN;
      text =
          "the outcome of "
              + unknown.get(0).tool()
              + " is unknown. A new plan went on, and answered: "
              + text;
    }
    RunReport report = run.report(status == Status.COMPLETED ? Outcome.COMPLETED : Outcome.FAILED);
    if (status != Status.COMPLETED) {
      text =
          live.masked(text)
              + (status == Status.FAILED ? " (not revised: " + reviser.whyNotRevised() + ")" : "");
      status = unknown.isEmpty() ? status : Status.OUTCOME_UNKNOWN;
      if (core.policy().failWhenExhausted()) {
        throw new RunFailedException(
            RunFailedException.Reason.EXHAUSTED,
            "The workflow stopped: " + text,
            calls.lastCause(),
            report);
      }
    }
    return new WorkflowResult(
        status, text, workflow, report, reviser.revisions(), new Recording(tape));
  }

  private InvocationContext newContext() {
    return InvocationContext.builder()
        .invocationId(UUID.randomUUID())
        .chatMemoryId("default")
        .invocationParameters(new InvocationParameters())
        .timestamp(core.clock().instant())
        .build();
  }

  /** Configures workflows. Not thread-safe. */
  public static final class Builder {
    private final Core core;
    private final List<Object> objects = new ArrayList<>();
    private final Map<ToolSpecification, ToolExecutor> executors = new LinkedHashMap<>();
    private final List<ToolProvider> providers = new ArrayList<>();
    private @Nullable ChatModel model;

    private Builder(Core core) {
      this.core = core;
    }

    /**
     * The model that plans, answers {@code ask} steps, and revises if the scope has no repair
     * model.
     */
    public Builder chatModel(ChatModel chatModel) {
      this.model = Objects.requireNonNull(chatModel, "chatModel");
      return this;
    }

    /** Adds the {@code @Tool} methods of these objects. */
    public Builder tools(Object... objectsWithTools) {
      return tools(List.of(objectsWithTools));
    }

    /** Adds the {@code @Tool} methods of these objects. */
    public Builder tools(Collection<?> objectsWithTools) {
      objects.addAll(objectsWithTools);
      return this;
    }

    /** Adds tools that are no methods. */
    public Builder tools(Map<ToolSpecification, ToolExecutor> tools) {
      executors.putAll(tools);
      return this;
    }

    /** Adds a provider, such as MCP's. It is asked once, at the start of each run. */
    public Builder toolProvider(ToolProvider provider) {
      providers.add(Objects.requireNonNull(provider, "provider"));
      return this;
    }

    /** Builds it. */
    public Workflows build() {
      return new Workflows(this);
    }
  }
}
