/** Reads a call's raw arguments: normalizes what has one meaning and checks it against a schema. */
@NullMarked
package dev.repairscope.internal.arguments;

import org.jspecify.annotations.NullMarked;
