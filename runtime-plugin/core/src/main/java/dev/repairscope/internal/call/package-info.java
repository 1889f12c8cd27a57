/** Reads, runs and classifies one tool call, in any calling mode. */
@NullMarked
package dev.repairscope.internal.call;

import org.jspecify.annotations.NullMarked;
