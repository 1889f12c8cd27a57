/** An agent and a workflow that run as Temporal activities. */
@NullMarked
package dev.repairscope.examples.temporal;

import org.jspecify.annotations.NullMarked;
