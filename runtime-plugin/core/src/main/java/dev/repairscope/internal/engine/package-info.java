/**
 * Takes a call from its arrival to its answer. The ladder decides, the driver acts through a host.
 */
@NullMarked
package dev.repairscope.internal.engine;

import org.jspecify.annotations.NullMarked;
