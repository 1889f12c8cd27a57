/** Scripted mistakes of a coding agent on real MCP servers, judged by what is on disk. */
@NullMarked
package dev.repairscope.benchmarks.files;

import org.jspecify.annotations.NullMarked;
