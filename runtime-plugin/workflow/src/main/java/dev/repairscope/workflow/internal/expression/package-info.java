/** CEL expressions and templates over JSON values, within bounds. */
@NullMarked
package dev.repairscope.workflow.internal.expression;

import org.jspecify.annotations.NullMarked;
