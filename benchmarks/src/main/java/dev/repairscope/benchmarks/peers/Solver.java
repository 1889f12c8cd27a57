package dev.repairscope.benchmarks.peers;

import dev.repairscope.peers.PeerState;

/** One arm at work. */
interface Solver {
  /** The answer, or 0 if there is none. */
  long solve(Question question);

  default PeerState state(String agent) {
    return PeerState.NORMAL;
  }

  /** The outputs for which a review was due. */
  default int reviewsDue() {
    return 0;
  }

  /** Those of them that got no usable one. */
  default int reviewsMissed() {
    return 0;
  }
}
