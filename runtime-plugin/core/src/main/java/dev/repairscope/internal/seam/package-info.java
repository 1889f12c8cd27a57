/** The only code that touches API which LangChain4j marks internal. */
@NullMarked
package dev.repairscope.internal.seam;

import org.jspecify.annotations.NullMarked;
