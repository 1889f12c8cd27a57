/** The harness that plays the same games, with the same faults, with and without RepairScope. */
@NullMarked
package dev.repairscope.benchmarks.compare;

import org.jspecify.annotations.NullMarked;
