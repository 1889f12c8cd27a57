/**
 * The path of one call and the repair ladder, on LangChain4j's stable API. Start at {@code
 * Interceptor}.
 */
@NullMarked
package dev.repairscope.internal.repair;

import org.jspecify.annotations.NullMarked;
