/** Careful handling of text that people, tools and models supply. */
@NullMarked
package dev.repairscope.internal.text;

import org.jspecify.annotations.NullMarked;
