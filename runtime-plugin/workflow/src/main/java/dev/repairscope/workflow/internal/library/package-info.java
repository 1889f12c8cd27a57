/** Saved workflows as the tools of an AI service. */
@NullMarked
package dev.repairscope.workflow.internal.library;

import org.jspecify.annotations.NullMarked;
