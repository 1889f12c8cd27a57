/** The {@code repairscope} command. */
@NullMarked
package dev.repairscope.cli;

import org.jspecify.annotations.NullMarked;
