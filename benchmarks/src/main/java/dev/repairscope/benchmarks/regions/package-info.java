/** The selectors on WM-SAR's own test bed, and on generated graphs of any size. */
@NullMarked
package dev.repairscope.benchmarks.regions;

import org.jspecify.annotations.NullMarked;
