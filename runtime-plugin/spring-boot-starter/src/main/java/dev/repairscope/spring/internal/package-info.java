/** The parts of the auto-configuration. Not for use by applications. */
@NullMarked
package dev.repairscope.spring.internal;

import org.jspecify.annotations.NullMarked;
