package dev.repairscope.peers;

import dev.repairscope.Tokens;
import dev.repairscope.internal.tree.Step;

/**
 * One peer's output, before it is used.
 *
 * @param tokens what its node in the tree shows
 */
record Submission(Peer peer, Output output, Step step, Tokens tokens) {}
