/** What a patch may replace, and whose permission binds each step afterwards. */
@NullMarked
package dev.repairscope.workflow.internal.patch;

import org.jspecify.annotations.NullMarked;
