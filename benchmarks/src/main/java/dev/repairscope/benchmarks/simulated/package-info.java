/** A stand-in for a language model that plays ALFWorld and errs as logged real models did. */
@NullMarked
package dev.repairscope.benchmarks.simulated;

import org.jspecify.annotations.NullMarked;
