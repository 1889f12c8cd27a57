/** A scripted chat model for the tests and the offline examples. Not a supported API. */
@NullMarked
package dev.repairscope.testing;

import org.jspecify.annotations.NullMarked;
