/** The keys of the policy that this module declares. */
@NullMarked
package dev.repairscope.peers.internal;

import org.jspecify.annotations.NullMarked;
