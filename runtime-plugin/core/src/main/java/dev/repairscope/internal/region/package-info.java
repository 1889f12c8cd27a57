/** Chooses the part of a calling tree that a repair sees: WM-SAR and its baselines. */
@NullMarked
package dev.repairscope.internal.region;

import org.jspecify.annotations.NullMarked;
