/** What a repair may do. These rules are pure, and each stands here alone. */
@NullMarked
package dev.repairscope.internal.permit;

import org.jspecify.annotations.NullMarked;
