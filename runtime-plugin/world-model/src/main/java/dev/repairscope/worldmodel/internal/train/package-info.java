/** Error-aware training: the loss, its penalties and the optimizer. */
@NullMarked
package dev.repairscope.worldmodel.internal.train;

import org.jspecify.annotations.NullMarked;
