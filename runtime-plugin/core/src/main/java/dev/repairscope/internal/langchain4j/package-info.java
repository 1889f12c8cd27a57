/** The ways in from LangChain4j. No other internal package imports it. */
@NullMarked
package dev.repairscope.internal.langchain4j;

import org.jspecify.annotations.NullMarked;
