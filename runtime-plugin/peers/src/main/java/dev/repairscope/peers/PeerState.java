package dev.repairscope.peers;

/** Where a peer stands, from best to worst. */
public enum PeerState {
  /** It gets work, and reviews its neighbours. */
  NORMAL,
  /** It gets work, always under a committee, and may not review. */
  WATCHED,
  /** It gets no work but an occasional probe. */
  ISOLATED
}
