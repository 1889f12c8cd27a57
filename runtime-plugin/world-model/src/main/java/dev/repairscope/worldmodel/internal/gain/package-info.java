/** The error operator B, from products of norms and from measurement. */
@NullMarked
package dev.repairscope.worldmodel.internal.gain;

import org.jspecify.annotations.NullMarked;
