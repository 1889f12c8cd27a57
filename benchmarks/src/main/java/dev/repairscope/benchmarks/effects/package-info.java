/** Payments that must not be made twice: under lost replies, under crashes, and what that costs. */
@NullMarked
package dev.repairscope.benchmarks.effects;

import org.jspecify.annotations.NullMarked;
