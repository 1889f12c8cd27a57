/** Puts recorded calls through the interceptor, with the recording in place of the tools. */
@NullMarked
package dev.repairscope.cli.replay;

import org.jspecify.annotations.NullMarked;
