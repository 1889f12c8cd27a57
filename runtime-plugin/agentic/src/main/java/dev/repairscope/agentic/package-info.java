/** Covers the agents of langchain4j-agentic, and makes a workflow one run. */
@NullMarked
package dev.repairscope.agentic;

import org.jspecify.annotations.NullMarked;
