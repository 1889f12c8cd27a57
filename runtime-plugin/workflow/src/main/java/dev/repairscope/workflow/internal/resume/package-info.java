/** Resuming a workflow from the entries of a ledger. */
@NullMarked
package dev.repairscope.workflow.internal.resume;

import org.jspecify.annotations.NullMarked;
