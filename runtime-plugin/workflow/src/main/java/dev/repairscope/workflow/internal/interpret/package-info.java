/** A deterministic interpreter, which reaches tools and models through two ports alone. */
@NullMarked
package dev.repairscope.workflow.internal.interpret;

import org.jspecify.annotations.NullMarked;
