/** Records the calling tree of a run, works out its data flow, and writes it as a trace. */
@NullMarked
package dev.repairscope.internal.tree;

import org.jspecify.annotations.NullMarked;
