/** The steps of a workflow: how they are read, written and validated. */
@NullMarked
package dev.repairscope.workflow.internal.plan;

import org.jspecify.annotations.NullMarked;
