/** The world model on calling trees: what it learns from, what it sees, and its file. */
@NullMarked
package dev.repairscope.worldmodel.internal.tree;

import org.jspecify.annotations.NullMarked;
