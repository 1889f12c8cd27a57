/** Puts recorded calls through the interceptor, with the recording in place of the tools. */
@NullMarked
package dev.repairscope.internal.trace.replay;

import org.jspecify.annotations.NullMarked;
