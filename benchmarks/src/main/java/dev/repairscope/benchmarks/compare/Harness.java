package dev.repairscope.benchmarks.compare;

import dev.langchain4j.model.chat.ChatModel;
import dev.repairscope.benchmarks.alfworld.Game;
import java.util.List;
import java.util.Optional;

/** Gives every arm the same model and the same faults. */
record Harness(Models models, Outages outages) {
  /** Plays games, one after another, in a single run of an agent. */
  RunResult run(Arm arm, List<Game> games) {
    boolean floor = arm.role() == Arm.Role.FLOOR;
    ChatModel model = floor ? models.flawless() : models.model();
    Chain chain = new Chain(games, floor ? Outages.NONE : outages);
    Trial trial = new Trial(chain, new Meter(model), new Meter(model), new RepairLog());
    try {
      arm.player().accept(trial);
    } catch (RuntimeException e) {
      throw modelFailure(trial).orElse(e);
    }
    Optional<RuntimeException> survived = modelFailure(trial);
    if (survived.isPresent()) {
      throw survived.get();
    }
    return trial.result();
  }

  private Optional<RuntimeException> modelFailure(Trial trial) {
    return trial.agentModel().failure().or(trial.repairModel()::failure).map(models.explain());
  }
}
