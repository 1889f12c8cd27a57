/** The hook into AI services that another library builds. Not for use by applications. */
@NullMarked
package dev.repairscope.agentic.internal;

import org.jspecify.annotations.NullMarked;
