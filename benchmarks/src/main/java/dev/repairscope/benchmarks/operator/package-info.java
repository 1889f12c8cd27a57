/** Whether GEAF and the error operator describe world models of real graphs. */
@NullMarked
package dev.repairscope.benchmarks.operator;

import org.jspecify.annotations.NullMarked;
