/** What belongs to one run: its tree, budget, writes and events. Knows nothing of LangChain4j. */
@NullMarked
package dev.repairscope.internal.run;

import org.jspecify.annotations.NullMarked;
