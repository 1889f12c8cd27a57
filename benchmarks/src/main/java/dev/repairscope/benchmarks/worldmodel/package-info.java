/** A reproduction of the Error-Aware Graph World Model's experiments. */
@NullMarked
package dev.repairscope.benchmarks.worldmodel;

import org.jspecify.annotations.NullMarked;
