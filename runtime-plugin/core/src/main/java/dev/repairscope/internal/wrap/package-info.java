/** The way in for hand-written loops, on LangChain4j's stable API. */
@NullMarked
package dev.repairscope.internal.wrap;

import org.jspecify.annotations.NullMarked;
