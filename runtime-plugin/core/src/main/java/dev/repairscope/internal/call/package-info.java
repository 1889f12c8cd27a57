/** Tools and their calls, as values that every other package can read. */
@NullMarked
package dev.repairscope.internal.call;

import org.jspecify.annotations.NullMarked;
