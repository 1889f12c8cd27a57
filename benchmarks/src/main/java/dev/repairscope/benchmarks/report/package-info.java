/** Self-contained pages with tables and SVG charts. */
@NullMarked
package dev.repairscope.benchmarks.report;

import org.jspecify.annotations.NullMarked;
