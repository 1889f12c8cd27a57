package dev.repairscope.internal.policy;

/** One key of the policy format: its clean spelling, its kind of value and what it means. */
public record Key<T>(String name, Shape<T> shape, String description) {}
