/** The entry point of {@code benchmarks/run} and what its commands share. */
@NullMarked
package dev.repairscope.benchmarks;

import org.jspecify.annotations.NullMarked;
