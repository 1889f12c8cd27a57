/** Many faulty, cancelled and abandoned runs at once, in a small heap. */
@NullMarked
package dev.repairscope.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
