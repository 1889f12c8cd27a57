package dev.repairscope;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProvider;
import dev.repairscope.internal.effect.Bookkeeper;
import dev.repairscope.internal.effect.MemoryLedger;
import dev.repairscope.internal.engine.Breakers;
import dev.repairscope.internal.engine.Engine;
import dev.repairscope.internal.failure.Masker;
import dev.repairscope.internal.langchain4j.Core;
import dev.repairscope.internal.langchain4j.CoreOwner;
import dev.repairscope.internal.langchain4j.Seam;
import dev.repairscope.internal.langchain4j.Wrapper;
import dev.repairscope.internal.policy.WorldModelSetting;
import dev.repairscope.internal.region.BlameEstimator;
import dev.repairscope.internal.tree.TraceWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Repairs the failed tool calls of LangChain4j agents with the least permission that will do.
 *
 * <pre>{@code
 * RepairScope scope = RepairScope.fromYaml(Path.of("repair.yaml"));
 * Assistant assistant = scope.aiServices(Assistant.class).chatModel(model).tools(tools).build();
 * }</pre>
 *
 * <p>A scope is thread-safe and meant to be shared by many services. Only its ledger and its
 * circuit breakers outlive a run.
 */
public final class RepairScope extends CoreOwner {
  private final Wrapper wrapper;

  private RepairScope(Core core) {
    super(core);
    this.wrapper = new Wrapper(core);
  }

  /** A scope with no policy: the balanced preset applies. */
  public static RepairScope defaults() {
    return builder().build();
  }

  /**
   * A scope with the policy in this file.
   *
   * @throws PolicyException if the file cannot be read or is not a valid policy
   */
  public static RepairScope fromYaml(Path policy) {
    return builder().policy(policy).build();
  }

  /** Starts a scope on which everything is optional. */
  public static Builder builder() {

    return new Builder();
  }

  /**
   * Use in place of {@code AiServices.builder(type)}.
   *
   * @throws IllegalStateException if the LangChain4j on the class path has no such way in
   */
  public <T> AiServices<T> aiServices(Class<T> type) {
    return Seam.aiServices(type, Core.of(this));
  }

  /**
   * Covers a provider's tools where {@link #aiServices} cannot be used. See {@link #wrap(Map)} for
   * what a run is then.
   */
  public ToolProvider wrap(ToolProvider provider) {
    return wrapper.wrap(provider);
  }

  /**
   * Covers the executors of a hand-written loop. Calls whose {@link InvocationContext} has the same
   * invocation id are one run, until {@link #finish}; a call without an id is a run of its own. ARG
   * and FULL need a {@link Builder#repairModel}.
   *
   * <p>A call that stays failed fails as its executor did: with the same exception, or with an
   * error result. A call that was not run gets an error result. If the call that ran differs from
   * the one asked for, the result's attribute {@code repairscope.arguments} has the arguments to
   * keep in history.
   */
  public Map<ToolSpecification, ToolExecutor> wrap(Map<ToolSpecification, ToolExecutor> executors) {
    return wrapper.wrap(executors);
  }

  /**
   * Ends a run of wrapped tools and gives its report to the listeners.
   *
   * @return empty if no wrapped tool was called with this context
   */
  public Optional<RunReport> finish(InvocationContext context) {
    return wrapper.finish(context);
  }

  /** The ledger, in which an operator can list and settle unknown outcomes. */
  public Ledger ledger() {
    return Core.of(this).engine().books().ledger();
  }

  /** Configures a scope. Not thread-safe. */
  public static final class Builder {
    private final List<RepairListener> listeners = new ArrayList<>();
    private @Nullable Policy policy;
    private @Nullable ChatModel repairModel;
    private @Nullable Approver approver;
    private @Nullable Ledger ledger;
    private @Nullable Path traces;
    private boolean traceContent;
    private @Nullable ErrorEstimator estimator;
    private UnaryOperator<Runnable> contextCarrier = UnaryOperator.identity();
    private Clock clock = Clock.systemUTC();
    private Sleeper sleeper = Sleeper.system();

    private Builder() {}

    /**
     * Reads the policy from a YAML file.
     *
     * @throws PolicyException if the file cannot be read or is not a valid policy
     */
    public Builder policy(Path file) {
      return policy(Policy.load(file));
    }

    /** What repairs may do. */
    public Builder policy(Policy policy) {
      this.policy = Objects.requireNonNull(policy, "policy");
      return this;
    }

    /** The model for ARG and FULL. By default it is the agent's own. */
    public Builder repairModel(ChatModel model) {
      this.repairModel = Objects.requireNonNull(model, "model");
      return this;
    }

    /** Who decides on calls that need approval. Without one, they are refused. */
    public Builder approver(Approver approver) {
      this.approver = Objects.requireNonNull(approver, "approver");
      return this;
    }

    /** Where writes are remembered beyond their run. By default that is this JVM's memory. */
    public Builder ledger(Ledger ledger) {
      this.ledger = Objects.requireNonNull(ledger, "ledger");
      return this;
    }

    /** Adds a listener. */
    public Builder listener(RepairListener listener) {
      listeners.add(Objects.requireNonNull(listener, "listener"));
      return this;
    }

    /**
     * Writes each run to this folder as a line of JSON, with its texts masked as the policy says.
     * Writing never blocks or fails a run, and many scopes and JVMs may share the folder.
     */
    public Builder traces(Path folder) {
      this.traces = Objects.requireNonNull(folder, "folder");
      this.traceContent = true;
      return this;
    }

    /** As {@link #traces}, but with no messages, arguments, results or error texts. */
    public Builder tracesWithoutContent(Path folder) {
      this.traces = Objects.requireNonNull(folder, "folder");
      this.traceContent = false;
      return this;
    }

    /**
     * Replaces the estimate of each step's error from which FULL's region is selected. It takes the
     * place of a {@code world-model} in the policy.
     */
    public Builder errorEstimator(ErrorEstimator estimator) {
      this.estimator = Objects.requireNonNull(estimator, "estimator");
      return this;
    }

    /**
     * Carries your own thread-locals to the thread on which a tool with {@code abandon: true} runs.
     * The function is called on the original thread and its result runs on the new one. Inheritable
     * thread-locals, SLF4J's MDC and LangChain4j's context need no help.
     */
    public Builder contextCarrier(UnaryOperator<Runnable> carrier) {
      this.contextCarrier = Objects.requireNonNull(carrier, "carrier");
      return this;
    }

    /** The clock for the time budget, circuit breakers and the tree. */
    public Builder clock(Clock clock) {
      this.clock = Objects.requireNonNull(clock, "clock");
      return this;
    }

    /** What waits out a back-off. */
    public Builder sleeper(Sleeper sleeper) {
      this.sleeper = Objects.requireNonNull(sleeper, "sleeper");
      return this;
    }

    /** Builds the scope, and logs the policy's warnings. */
    public RepairScope build() {
      Policy chosen = policy != null ? policy : Policy.preset("balanced");
      chosen.warnings().forEach(LoggerFactory.getLogger(RepairScope.class)::warn);
      Masker masker = new Masker(chosen.rules().masks());
      List<RepairListener> all = new ArrayList<>(listeners);
      if (traces != null) {
        all.add(new TraceWriter(traces, traceContent, clock));
      }
      // Observing changes nothing, so it leaves the real ledger alone.
      Ledger kept = ledger == null || chosen.rules().observeOnly() ? new MemoryLedger() : ledger;
      return new RepairScope(
          new Core(
              new Engine(
                  chosen.rules(),
                  approver,
                  List.copyOf(all),
                  estimator != null
                      ? estimator
                      : WorldModelSetting.load(chosen.rules()).orElseGet(BlameEstimator::new),
                  contextCarrier,
                  clock,
                  sleeper,
                  masker,
                  new Breakers(clock),
                  new Bookkeeper(kept, clock, masker)),
              repairModel));
    }
  }
}
