/** The commands that read traces and chat logs. */
@NullMarked
package dev.repairscope.cli.trace;

import org.jspecify.annotations.NullMarked;
