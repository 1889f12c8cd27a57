/** Reads, checks and resolves policies. Every key is described once, in {@code PolicyKeys}. */
@NullMarked
package dev.repairscope.internal.policy;

import org.jspecify.annotations.NullMarked;
