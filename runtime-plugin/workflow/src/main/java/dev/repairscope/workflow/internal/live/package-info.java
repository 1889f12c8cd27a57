/** The two ports on real tools and models, under the policy. */
@NullMarked
package dev.repairscope.workflow.internal.live;

import org.jspecify.annotations.NullMarked;
