/** A graph world model that learns from recorded runs how errors spread in calling trees. */
@NullMarked
package dev.repairscope.worldmodel;

import org.jspecify.annotations.NullMarked;
