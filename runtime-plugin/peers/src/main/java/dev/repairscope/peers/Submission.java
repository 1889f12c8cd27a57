package dev.repairscope.peers;

import dev.repairscope.Tokens;
import dev.repairscope.internal.tree.TreeNode;

/**
 * One peer's output, before it is used.
 *
 * @param tokens what its node in the tree shows
 */
record Submission(Peer peer, Output output, TreeNode step, Tokens tokens) {}
