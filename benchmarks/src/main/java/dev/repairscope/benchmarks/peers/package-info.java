/** MeshHeal's protocol: six agents, two of which go bad and recover. */
@NullMarked
package dev.repairscope.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
