/** What the interceptor adds to a healthy call. */
@NullMarked
package dev.repairscope.benchmarks.overhead;

import org.jspecify.annotations.NullMarked;
