/** Decides whether a call failed and how, and masks the secrets in its error. */
@NullMarked
package dev.repairscope.internal.failure;

import org.jspecify.annotations.NullMarked;
