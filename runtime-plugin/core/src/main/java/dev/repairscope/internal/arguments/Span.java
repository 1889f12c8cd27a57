package dev.repairscope.internal.arguments;

import org.jspecify.annotations.Nullable;

/**
 * One bracketed value within loose text.
 *
 * @param end the index after its last bracket
 * @param json its text, with what Jackson's lenient reader lacks translated; null if its
 *     backslashes can be read in two ways
 */
record Span(int start, int end, @Nullable String json) {}
