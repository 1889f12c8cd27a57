/** What the two world-model studies share: data sets, rollout errors, statistics and plots. */
@NullMarked
package dev.repairscope.benchmarks.graphs;

import org.jspecify.annotations.NullMarked;
