package dev.repairscope;

import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.policy.Draft;
import dev.repairscope.internal.policy.Key;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.PolicyRules;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What repairs may do and cost. Immutable and thread-safe. Each way of making one throws {@link
 * PolicyException} for a policy that cannot be used.
 *
 * <pre>{@code
 * Policy.builder()
 *     .repairCalls(3)
 *     .tool("get*", tool -> tool.effect(Effect.READ).timeout(Duration.ofSeconds(5)))
 *     .tool("pay", tool -> tool.effect(Effect.WRITE).frozen("amount"))
 *     .build();
 * }</pre>
 */
public final class Policy {
  private final PolicyRules rules;

  private Policy(PolicyRules rules) {
    this.rules = rules;
  }

  /** Reads a YAML file. */
  public static Policy load(Path file) {
    return new Policy(PolicyLoader.load(file));
  }

  /** Reads a YAML resource, such as {@code "policies/repair.yaml"}, from the class path. */
  public static Policy fromClasspath(String resource) {
    return new Policy(PolicyLoader.fromClasspath(resource));
  }

  /** Reads YAML text. A path under {@code extends} starts from the working directory. */
  public static Policy parse(String yaml) {
    return new Policy(PolicyLoader.parse(yaml));
  }

  /** The preset {@code cautious}, {@code balanced} or {@code thorough}. */
  public static Policy preset(String name) {
    return new Policy(PolicyLoader.preset(name));
  }

  /** Starts from the balanced preset. */
  public static Builder builder() {
    return new Builder();
  }

  /** Settings that are valid but can never take effect, each with its file and line. */
  public List<String> warnings() {
    return DeadSettings.in(rules);
  }

  PolicyRules rules() {
    return rules;
  }

  /** The top-level keys of a policy. Lists grow with each call; other keys keep the last value. */
  public static final class Builder {
    private final Draft draft = new Draft();

    private Builder() {}

    /** Builds on a preset, a file or a {@code classpath:} resource. Later ones win. */
    public Builder extending(String presetOrPath) {
      draft.add(PolicyKeys.EXTENDS, List.of(presetOrPath));
      return this;
    }

    /** Paths or names, as globs, where no repair or remedy writes. */
    public Builder protect(String... globs) {
      draft.add(PolicyKeys.PROTECT, List.of(globs));
      return this;
    }

    /** Whether to record what would be done and change nothing: {@code mode: observe}. */
    public Builder observeOnly(boolean observe) {
      return set(draft, PolicyKeys.MODE, observe ? "observe" : "enforce");
    }

    /** The most model calls for repair in a run. */
    public Builder repairCalls(int calls) {
      return set(budget(), PolicyKeys.REPAIR_CALLS, calls);
    }

    /** The most tokens for repair in a run. */
    public Builder repairTokens(long tokens) {
      return set(budget(), PolicyKeys.REPAIR_TOKENS, tokens);
    }

    /** The most time spent on repair in a run. */
    public Builder repairTime(Duration time) {
      return set(budget(), PolicyKeys.TIME, time);
    }

    /**
     * What the agent's model charges for a million tokens. A model then repairs only where that
     * pays.
     */
    public Builder prices(double input, double cached, double output) {
      return setPrices(PolicyKeys.PRICES, input, cached, output);
    }

    /** What a separate repair model charges for a million tokens. */
    public Builder repairPrices(double input, double cached, double output) {
      return setPrices(PolicyKeys.REPAIR_PRICES, input, cached, output);
    }

    /** Whether a repair that fails ends the run: {@code on-exhausted: fail}. */
    public Builder failWhenExhausted(boolean fail) {
      return set(draft, PolicyKeys.ON_EXHAUSTED, fail ? "fail" : "report");
    }

    /** Masks what these regular expressions match, beside the built-in credentials. */
    public Builder mask(String... patterns) {
      draft.add(PolicyKeys.MASK, List.of(patterns));
      return this;
    }

    /** Settings for every tool. */
    public Builder defaults(Consumer<ToolBuilder> settings) {
      settings.accept(new ToolBuilder(draft.block(PolicyKeys.DEFAULTS.name())));
      return this;
    }

    /** Settings for one tool, or for those that a glob matches. */
    public Builder tool(String nameOrGlob, Consumer<ToolBuilder> settings) {
      settings.accept(new ToolBuilder(draft.block(PolicyKeys.TOOLS.name()).block(nameOrGlob)));
      return this;
    }

    /** Checks the policy as YAML is checked. An error names the line of Java that caused it. */
    public Policy build() {
      return new Policy(draft.build());
    }

    private Builder setPrices(Key<?> key, double input, double cached, double output) {
      Draft block = draft.block(key.name());
      block.set(PolicyKeys.INPUT, input);
      block.set(PolicyKeys.CACHED, cached);
      return set(block, PolicyKeys.OUTPUT, output);
    }

    private Draft budget() {
      return draft.block(PolicyKeys.BUDGET.name());
    }

    private Builder set(Draft block, Key<?> key, Object value) {
      block.set(key, value);
      return this;
    }
  }

  /** The keys of one tool, or of the defaults. */
  public static final class ToolBuilder {
    private final Draft draft;

    private ToolBuilder(Draft draft) {
      this.draft = draft;
    }

    /** What running the tool does to the world. */
    public ToolBuilder effect(Effect effect) {
      return set(PolicyKeys.EFFECT, effect);
    }

    /** Whether an MCP server's hints may declare the effect. */
    public ToolBuilder trustHints(boolean trust) {
      return set(PolicyKeys.TRUST_HINTS, trust);
    }

    /** The most that a repair may do. */
    public ToolBuilder maxTier(Tier tier) {
      return set(PolicyKeys.MAX_TIER, tier);
    }

    /** Lifts an inherited {@code max-tier}, so that the effect decides. */
    public ToolBuilder autoTier() {
      return set(PolicyKeys.MAX_TIER, "auto");
    }

    /** Whether malformed arguments that can have only one meaning are rewritten. */
    public ToolBuilder normalize(boolean normalize) {
      return set(PolicyKeys.NORMALIZE, normalize);
    }

    /** Whether arguments are held to the schema before the tool runs. */
    public ToolBuilder check(boolean check) {
      return set(PolicyKeys.CHECK, check);
    }

    /** Whether a value that a model supplies to a non-read must be found in the run. */
    public ToolBuilder grounded(boolean grounded) {
      return set(PolicyKeys.GROUNDED, grounded);
    }

    /** Whether the application is asked before any repair call other than a plain retry. */
    public ToolBuilder approval(boolean approval) {
      return set(PolicyKeys.APPROVAL, approval);
    }

    /** How often the same call may have the same outcome. */
    public ToolBuilder repeatLimit(int limit) {
      return set(PolicyKeys.REPEAT_LIMIT, limit);
    }

    /** Exempts a polling tool from the repeat limit. */
    public ToolBuilder unlimitedRepeats() {
      return set(PolicyKeys.REPEAT_LIMIT, "unlimited");
    }

    /** Retries after the first call. */
    public ToolBuilder keepAttempts(int attempts) {
      return set(PolicyKeys.KEEP, PolicyKeys.ATTEMPTS, attempts);
    }

    /** The wait before the first retry. */
    public ToolBuilder backoff(Duration backoff) {
      return set(PolicyKeys.KEEP, PolicyKeys.BACKOFF, backoff);
    }

    /** The longest single wait, Retry-After included. */
    public ToolBuilder maxWait(Duration wait) {
      return set(PolicyKeys.KEEP, PolicyKeys.MAX_WAIT, wait);
    }

    /** A model's attempts at the arguments of one failed call. */
    public ToolBuilder argAttempts(int attempts) {
      return set(PolicyKeys.ARG, PolicyKeys.ATTEMPTS, attempts);
    }

    /** A model's FULL rewrites for one failed call. */
    public ToolBuilder fullAttempts(int attempts) {
      return set(PolicyKeys.FULL, PolicyKeys.ATTEMPTS, attempts);
    }

    /** The most nodes of the calling tree in a region. */
    public ToolBuilder maxNodes(int nodes) {
      return set(PolicyKeys.FULL, PolicyKeys.MAX_NODES, nodes);
    }

    /** The most tokens of a region's text. */
    public ToolBuilder maxTokens(int tokens) {
      return set(PolicyKeys.FULL, PolicyKeys.MAX_TOKENS, tokens);
    }

    /** Calls after a model's rewrite that are safe from another. */
    public ToolBuilder protectCalls(int calls) {
      return set(PolicyKeys.FULL, PolicyKeys.PROTECT_CALLS, calls);
    }

    /** How the region is chosen, such as {@code "wm-sar"}. */
    public ToolBuilder selector(String selector) {
      return set(PolicyKeys.FULL, PolicyKeys.SELECTOR, selector);
    }

    /** How long one execution may take. */
    public ToolBuilder timeout(Duration timeout) {
      return set(PolicyKeys.TIMEOUT, timeout);
    }

    /** Lifts an inherited timeout. */
    public ToolBuilder noTimeout() {
      return set(PolicyKeys.TIMEOUT, "none");
    }

    /** Refuses calls for {@code openFor} after so many transient failures. */
    public ToolBuilder breaker(int failures, Duration openFor) {
      set(PolicyKeys.BREAKER, PolicyKeys.BREAKER_FAILURES, failures);
      return set(PolicyKeys.BREAKER, PolicyKeys.OPEN_FOR, openFor);
    }

    /** Lifts an inherited breaker. */
    public ToolBuilder noBreaker() {
      return set(PolicyKeys.BREAKER, false);
    }

    /** A tool with the same parameters, for outages. {@code "none"} lifts an inherited one. */
    public ToolBuilder fallback(String tool) {
      return set(PolicyKeys.FALLBACK, tool);
    }

    /** Arguments, by name or dotted path, that no repair may change. */
    public ToolBuilder frozen(String... arguments) {
      draft.add(PolicyKeys.FROZEN, List.of(arguments));
      return this;
    }

    /** The arguments, by name or dotted path, that name what a call touches. */
    public ToolBuilder resource(String... arguments) {
      draft.add(PolicyKeys.RESOURCE, List.of(arguments));
      return this;
    }

    /** Where else, as globs, a model's repair of this tool may write. */
    public ToolBuilder mayTouch(String... globs) {
      draft.add(PolicyKeys.MAY_TOUCH, List.of(globs));
      return this;
    }

    /** Other tools, by name or glob, that a FULL repair may call. */
    public ToolBuilder mayCall(String... tools) {
      draft.add(PolicyKeys.MAY_CALL, List.of(tools));
      return this;
    }

    /** Adds a failure rule. The first that matches wins. */
    public ToolBuilder failure(Consumer<FailureBuilder> settings) {
      Draft rule = new Draft();
      settings.accept(new FailureBuilder(rule));
      draft.add(PolicyKeys.FAILURES, List.of(rule));
      return this;
    }

    private ToolBuilder set(Key<?> key, Object value) {
      draft.set(key, value);
      return this;
    }

    private ToolBuilder set(Key<?> block, Key<?> key, Object value) {
      draft.block(block.name()).set(key, value);
      return this;
    }
  }

  /**
   * One failure rule. Give it {@code result} alone, or {@code exception}, {@code message} or both.
   */
  public static final class FailureBuilder {
    private final Draft draft;

    private FailureBuilder(Draft draft) {
      this.draft = draft;
    }

    /** Matches an exception of this class. */
    public FailureBuilder exception(Class<? extends Throwable> type) {
      return exception(type.getName());
    }

    /** Matches an exception by its simple or qualified class name. */
    public FailureBuilder exception(String className) {
      return set(PolicyKeys.EXCEPTION, className);
    }

    /** Matches an exception that carries one of these HTTP statuses. */
    public FailureBuilder status(int... statuses) {
      return set(PolicyKeys.STATUS, Arrays.stream(statuses).boxed().toList());
    }

    /** A regular expression, searched in exception messages and error-flagged results. */
    public FailureBuilder message(String pattern) {
      return set(PolicyKeys.MESSAGE, pattern);
    }

    /** A regular expression, searched in any result, which a match makes a failure. */
    public FailureBuilder result(String pattern) {
      return set(PolicyKeys.RESULT, pattern);
    }

    /** The kind of failure, in place of the built-in classification. */
    public FailureBuilder kind(FailureKind kind) {
      return set(PolicyKeys.KIND, kind);
    }

    /** Whether the tool did nothing, so that a write may run again. */
    public FailureBuilder noEffect(boolean noEffect) {
      return set(PolicyKeys.NO_EFFECT, noEffect);
    }

    /**
     * Adds a call to run before trying again. Its arguments are strings, numbers, booleans, lists
     * and maps, and strings may refer to {@code ${args.name}} and {@code ${match.1}}.
     */
    public FailureBuilder remedy(String tool, Map<String, ?> arguments) {
      Draft call = new Draft();
      call.set(PolicyKeys.CALL, tool);
      call.set(PolicyKeys.ARGUMENTS, arguments);
      draft.add(PolicyKeys.REMEDY, List.of(call));
      return this;
    }

    private FailureBuilder set(Key<?> key, Object value) {
      draft.set(key, value);
      return this;
    }
  }
}
