package dev.repairscope.internal.policy;

import dev.repairscope.Effect;
import dev.repairscope.Tier;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a policy says of one tool. {@link PolicyKeys} describes each part.
 *
 * @param effectDeclared false when the tool counts as a write only because nothing says otherwise
 * @param looksLikeRead whether the effect is undeclared, and the name or a hint suggests a read
 * @param maxTier null when unset, so that the effect decides
 * @param repeatLimit null when unset, and {@link Integer#MAX_VALUE} when unlimited
 * @param frozen names or dotted paths
 * @param mayCall names or globs
 */
public record ToolPolicy(
    Effect effect,
    boolean effectDeclared,
    boolean looksLikeRead,
    WritePolicy write,
    @Nullable Tier maxTier,
    boolean normalize,
    boolean check,
    boolean grounded,
    Approval approval,
    @Nullable Integer repeatLimit,
    Keep keep,
    int argAttempts,
    Full full,
    @Nullable Duration timeout,
    boolean abandon,
    @Nullable Breaker breaker,
    @Nullable String fallback,
    List<String> frozen,
    ScopePolicy scope,
    List<String> mayCall,
    List<FailureRule> failures) {

  /** Retries after the first call, and the waits between them. */
  public record Keep(int attempts, Duration backoff, Duration maxWait) {}

  /** A model's rewrites, and the region that it sees. */
  public record Full(
      int attempts, int maxNodes, int maxTokens, int protectCalls, String selector) {}

  /** Opens after {@code failures} transient failures. */
  public record Breaker(int failures, Duration openFor) {
    // Not in the balanced preset, where they would switch the breaker on.
    private static final Breaker DEFAULTS = new Breaker(5, Duration.ofSeconds(30));
  }

  /** Whether {@code may-call} covers a tool. */
  public boolean permitsCalling(String tool) {
    return mayCall.stream().anyMatch(pattern -> Glob.matches(pattern, tool));
  }

  public static ToolPolicy of(
      Section tool, Optional<Effect> declared, String name, boolean looksLikeRead) {
    Section keep = tool.get(PolicyKeys.KEEP);
    Section full = tool.get(PolicyKeys.FULL);
    return new ToolPolicy(
        declared.orElse(Effect.WRITE),
        declared.isPresent(),
        looksLikeRead,
        WritePolicy.of(tool),
        tool.find(PolicyKeys.MAX_TIER).flatMap(tier -> tier).orElse(null),
        tool.get(PolicyKeys.NORMALIZE),
        tool.get(PolicyKeys.CHECK),
        tool.get(PolicyKeys.GROUNDED),
        tool.get(PolicyKeys.APPROVAL),
        tool.find(PolicyKeys.REPEAT_LIMIT)
            .map(limit -> limit.orElse(Integer.MAX_VALUE))
            .orElse(null),
        new Keep(
            keep.get(PolicyKeys.ATTEMPTS),
            keep.get(PolicyKeys.BACKOFF),
            keep.get(PolicyKeys.MAX_WAIT)),
        tool.get(PolicyKeys.ARG).get(PolicyKeys.ATTEMPTS),
        new Full(
            full.get(PolicyKeys.ATTEMPTS),
            full.get(PolicyKeys.MAX_NODES),
            full.get(PolicyKeys.MAX_TOKENS),
            full.get(PolicyKeys.PROTECT_CALLS),
            full.get(PolicyKeys.SELECTOR)),
        tool.get(PolicyKeys.TIMEOUT).orElse(null),
        tool.get(PolicyKeys.ABANDON),
        tool.get(PolicyKeys.BREAKER).map(ToolPolicy::breakerOf).orElse(null),
        // A glob's fallback often matches the glob too, and is no fallback for itself.
        tool.get(PolicyKeys.FALLBACK).filter(other -> !other.equals(name)).orElse(null),
        tool.list(PolicyKeys.FROZEN),
        ScopePolicy.of(tool),
        tool.list(PolicyKeys.MAY_CALL),
        tool.list(PolicyKeys.FAILURES).stream().map(FailureRule::of).toList());
  }

  private static Breaker breakerOf(Section breaker) {
    return new Breaker(
        breaker.find(PolicyKeys.BREAKER_FAILURES).orElse(Breaker.DEFAULTS.failures()),
        breaker.find(PolicyKeys.OPEN_FOR).orElse(Breaker.DEFAULTS.openFor()));
  }
}
