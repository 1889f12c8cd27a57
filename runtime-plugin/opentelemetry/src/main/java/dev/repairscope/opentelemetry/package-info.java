/** Spans and metrics for runs and repairs, under the GenAI semantic conventions. */
@NullMarked
package dev.repairscope.opentelemetry;

import org.jspecify.annotations.NullMarked;
