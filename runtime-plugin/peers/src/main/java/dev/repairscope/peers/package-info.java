/** Catches the agent, model or tool that still answers but has gone bad. */
@NullMarked
package dev.repairscope.peers;

import org.jspecify.annotations.NullMarked;
