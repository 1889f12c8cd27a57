/** Remembers which writes have run, and how each ended. */
@NullMarked
package dev.repairscope.internal.effect;

import org.jspecify.annotations.NullMarked;
