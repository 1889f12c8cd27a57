package dev.repairscope.benchmarks.models;

import org.jspecify.annotations.Nullable;

/** How a real model is asked to answer. A null temperature is left to the provider. */
record Sampling(@Nullable Double temperature, int seed, int maxOutput) {}
