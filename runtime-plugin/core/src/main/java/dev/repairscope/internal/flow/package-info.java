/** Finds where the values that a step used came from. */
@NullMarked
package dev.repairscope.internal.flow;

import org.jspecify.annotations.NullMarked;
