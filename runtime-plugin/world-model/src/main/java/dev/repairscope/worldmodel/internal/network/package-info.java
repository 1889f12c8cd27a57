/** The network: its weights, one step forward and back, and rollouts. */
@NullMarked
package dev.repairscope.worldmodel.internal.network;

import org.jspecify.annotations.NullMarked;
