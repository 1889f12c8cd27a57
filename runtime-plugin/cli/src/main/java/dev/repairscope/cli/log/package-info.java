/** Reads traces and chat logs as calling trees. */
@NullMarked
package dev.repairscope.cli.log;

import org.jspecify.annotations.NullMarked;
