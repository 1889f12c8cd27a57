/** One runnable story a file. */
@NullMarked
package dev.repairscope.examples;

import org.jspecify.annotations.NullMarked;
