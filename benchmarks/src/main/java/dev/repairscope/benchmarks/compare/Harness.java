package dev.repairscope.benchmarks.compare;

import dev.repairscope.benchmarks.alfworld.Game;
import dev.repairscope.benchmarks.models.CacheRule;
import dev.repairscope.benchmarks.models.Meter;
import dev.repairscope.benchmarks.models.Models;
import java.util.List;

/** Gives every arm the same models and the same faults. */
record Harness(Models models, Outages outages, int maxSteps, CacheRule cache) {
  Harness(Models models, Outages outages) {
    this(models, outages, Episode.MAX_STEPS, CacheRule.OPENAI);
  }

  /** Plays games, one after another, in a single run of an agent. */
  RunResult run(Arm arm, List<Game> games) {
    boolean floor = arm.role() == Arm.Role.FLOOR;
    Chain chain = new Chain(games, floor ? Outages.NONE : outages, maxSteps);
    Meter agent = new Meter(floor ? models.flawless() : models.model(), cache);
    Meter repair = new Meter(models.repairModel(), cache);
    Trial trial = new Trial(chain, agent, repair, new RepairLog(chain));
    try {
      arm.player().accept(trial);
    } finally {
      agent.rethrowFailure();
      repair.rethrowFailure();
    }
    return trial.result();
  }
}
