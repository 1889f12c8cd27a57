package dev.repairscope.internal.policy;

import java.time.Duration;

/** What the repairs of one run may cost in model calls, tokens and time. */
public record Budget(int repairCalls, long repairTokens, Duration time) {}
