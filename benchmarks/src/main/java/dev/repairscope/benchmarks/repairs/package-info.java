/** The repair tiers alone, on failures that real agents logged. */
@NullMarked
package dev.repairscope.benchmarks.repairs;

import org.jspecify.annotations.NullMarked;
