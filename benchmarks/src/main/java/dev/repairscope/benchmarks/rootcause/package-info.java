/** The selectors on real failed runs whose root cause people have labelled. */
@NullMarked
package dev.repairscope.benchmarks.rootcause;

import org.jspecify.annotations.NullMarked;
