/** Records a run at the interpreter's two ports, plays it back and audits its revisions. */
@NullMarked
package dev.repairscope.workflow.internal.replay;

import org.jspecify.annotations.NullMarked;
