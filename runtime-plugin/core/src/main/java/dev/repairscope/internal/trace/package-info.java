/** Writes runs as traces, and reads traces and chat logs back as calling trees. */
@NullMarked
package dev.repairscope.internal.trace;

import org.jspecify.annotations.NullMarked;
