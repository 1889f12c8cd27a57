/** Learns a policy from half of each recording, and replays the other half with it. */
@NullMarked
package dev.repairscope.benchmarks.recorded;

import org.jspecify.annotations.NullMarked;
