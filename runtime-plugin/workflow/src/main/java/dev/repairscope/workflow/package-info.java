/** Workflows: a model plans once, the plan runs without it, and revisions keep to the policy. */
@NullMarked
package dev.repairscope.workflow;

import org.jspecify.annotations.NullMarked;
