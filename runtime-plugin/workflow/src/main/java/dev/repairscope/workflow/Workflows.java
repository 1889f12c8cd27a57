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
import dev.repairscope.internal.engine.Agent;
import dev.repairscope.internal.engine.Conversation;
import dev.repairscope.internal.engine.Origin;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.OfferedTools;
import dev.repairscope.internal.langchain4j.ToolCatalog;
import dev.repairscope.internal.langchain4j.WorkflowSite;
import dev.repairscope.workflow.WorkflowResult.Status;
import dev.repairscope.workflow.internal.interpret.Halt;
import dev.repairscope.workflow.internal.live.Execution;
import dev.repairscope.workflow.internal.live.LiveRun;
import dev.repairscope.workflow.internal.live.Planner;
import dev.repairscope.workflow.internal.live.ToolSet;
import dev.repairscope.workflow.internal.replay.Audit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
    return execute(goal, null, Map.of(), null);
  }

  /**
   * Runs this workflow. A model sees the goal only in an {@code ask} step or a revision.
   *
   * @param input what the workflow reads as {@code input}: JSON values, records, beans, and dates,
   *     which become ISO 8601 text
   * @throws WorkflowException if the workflow does not fit the tools. No tool has then run.
   */
  public WorkflowResult run(String goal, Workflow workflow, Map<String, ?> input) {
    return execute(goal, Objects.requireNonNull(workflow, "workflow"), input, null);
  }

  /**
   * Runs this workflow under an id, or resumes the run that had it. Finished writes are not made
   * again, even if the workflow has completed. With a durable ledger that holds across JVMs.
   *
   * @param id names one piece of work, such as an order or an activity. With other steps or input
   *     the run fails.
   * @throws WorkflowException if the workflow does not fit the tools. No tool has then run.
   */
  public WorkflowResult run(String goal, Workflow workflow, Map<String, ?> input, String id) {
    if (id.isBlank()) {
      throw new IllegalArgumentException("The id is blank; give one that names this piece of work");
    }
    return execute(goal, Objects.requireNonNull(workflow, "workflow"), input, id);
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

  private WorkflowResult execute(
      String goal, @Nullable Workflow supplied, Map<String, ?> given, @Nullable String id) {
    if (goal.isBlank()) {
      throw new IllegalArgumentException("The goal is blank; say what the workflow is to achieve");
    }
    JsonNode input = Inputs.of(given);
    UserMessage request = UserMessage.from(goal);
    InvocationContext context = newContext(id);
    OfferedTools toolbox = tools.toolbox(catalog, context, request);
    catalog.announce(toolbox);
    catalog.checkRules(toolbox);
    // As an earlier message, the input grounds the values that a repair takes from it.
    List<Conversation.Message> messages =
        given.isEmpty()
            ? List.of()
            : List.of(new Conversation.Message.Instructions(input.toString()));
    // Within an agent's conversation, a key must still see the agent's own calls.
    boolean ownConversation = id != null && core.currentConversation().isEmpty();
    Conversation conversation =
        new Conversation(
            id == null ? Origin.NONE : new Origin("workflow", ownConversation ? id : null, false),
            goal,
            () -> messages);
    String name =
        supplied == null || supplied.definition().name().isEmpty()
            ? "workflow"
            : supplied.definition().name();
    Agent agent =
        core.startWorkflow(
            id == null ? String.valueOf(context.invocationId()) : id, name, conversation);
    Outcome outcome = Outcome.FAILED;
    try {
      WorkflowResult result =
          execute(
              new LiveRun(WorkflowSite.standalone(core, agent, toolbox, context, model)),
              supplied,
              input,
              id);
      outcome = result.report().outcome();
      return result;
    } catch (Halt whilePlanning) {
      throw new WorkflowException(
          "The model wrote no workflow: " + whilePlanning.getMessage(), null);
    } finally {
      agent.finish(outcome);
    }
  }

  private WorkflowResult execute(
      LiveRun live, @Nullable Workflow supplied, JsonNode input, @Nullable String id) {
    Planner planner = new Planner(live);
    Workflow workflow = supplied != null ? supplied : new Workflow(planner.plan());
    if (supplied != null) {
      planner.adopt(supplied.definition(), input);
    }
    Execution ran = Execution.of(live, planner, workflow.definition(), supplied != null, input, id);
    boolean completed = ran.status() == Status.COMPLETED;
    RunReport report = live.agent().run().report(completed ? Outcome.COMPLETED : Outcome.FAILED);
    if (!completed && core.policy().failWhenExhausted()) {
      throw new RunFailedException(
          RunFailedException.Reason.EXHAUSTED,
          "The workflow stopped: " + ran.text(),
          ran.cause(),
          report);
    }
    return new WorkflowResult(
        ran.status(), ran.text(), workflow, report, ran.revisions(), new Recording(ran.tape()));
  }

  /**
   * Within a tool call, the steps act for that call's user. Otherwise no two runs share a memory
   * id.
   */
  private InvocationContext newContext(@Nullable String id) {
    UUID invocation = UUID.randomUUID();
    Optional<InvocationContext> caller = core.currentContext();
    return InvocationContext.builder()
        .invocationId(invocation)
        .chatMemoryId(
            caller
                .map(InvocationContext::chatMemoryId)
                .orElse(id == null ? invocation.toString() : id))
        .invocationParameters(
            caller
                .map(InvocationContext::invocationParameters)
                .orElseGet(InvocationParameters::new))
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
