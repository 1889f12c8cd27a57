package dev.repairscope.benchmarks.compare;

import java.util.function.Consumer;

/** One way to play: it builds an agent for a trial and runs it. */
record Arm(String name, Role role, Consumer<Trial> player) {
  enum Role {
    /**
     * A step-by-step agent without RepairScope. The best one is what the others are compared with.
     */
    BASELINE,
    CONTENDER,
    /** Plays without outages and, if the model is simulated, without mistakes. */
    FLOOR
  }
}
