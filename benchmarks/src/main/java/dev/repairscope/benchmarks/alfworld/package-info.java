/** The ALFWorld text games: their files, their rules, and a generator of games of the same kind. */
@NullMarked
package dev.repairscope.benchmarks.alfworld;

import org.jspecify.annotations.NullMarked;
