/** Graphs and the matrix products that pass messages over them. */
@NullMarked
package dev.repairscope.worldmodel.internal.graph;

import org.jspecify.annotations.NullMarked;
