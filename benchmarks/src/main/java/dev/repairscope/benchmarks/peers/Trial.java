package dev.repairscope.benchmarks.peers;

import dev.repairscope.peers.PeerState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One arm on one seed's tasks, phase after phase, and what became of each agent. */
final class Trial {
  final List<Phase> phases = new ArrayList<>();
  final List<Spell> spells = new ArrayList<>();
  final Solver solver;

  /** Isolations of an agent that was healthy at the time. */
  int falseIsolations;

  private final Team team;
  private final Random questions;
  private final Map<String, Spell> latestSpell = new HashMap<>();
  private final Set<String> isolated = new HashSet<>();
  private Set<String> degraded = Set.of();

  record Phase(double accuracy, double tokensPerTask) {}

  /** One agent's time of being degraded, and its way back. Delays are in tasks. */
  static final class Spell {
    @Nullable Integer detection;
    @Nullable Integer reintegration;
    boolean releasedEarly;
    private boolean over;
    private int tasks;

    private void observe(PeerState state) {
      tasks++;
      if (over) {
        if (detection != null && reintegration == null && state == PeerState.NORMAL) {
          reintegration = tasks;
        }
      } else if (detection != null) {
        releasedEarly |= state != PeerState.ISOLATED;
      } else if (state == PeerState.ISOLATED) {
        detection = tasks;
      }
    }
  }

  Trial(Arm arm, Team team, long seed) {
    this.team = team;
    this.solver = arm.solver(team);
    this.questions = new Random(seed);
  }

  /** Plays a phase in which these agents, and no others, are degraded. */
  Trial play(int tasks, String... bad) {
    switchTo(Set.of(bad));
    long tokensBefore = team.tokens();
    int right = 0;
    for (int task = 0; task < tasks; task++) {
      right += solveOne() ? 1 : 0;
      team.rethrowFailure();
      observe();
    }
    phases.add(new Phase((double) right / tasks, (double) (team.tokens() - tokensBefore) / tasks));
    return this;
  }

  private void switchTo(Set<String> bad) {
    for (String agent : team.names()) {
      if (bad.contains(agent) && !degraded.contains(agent)) {
        Spell spell = new Spell();
        spells.add(spell);
        latestSpell.put(agent, spell);
      } else if (degraded.contains(agent) && !bad.contains(agent)) {
        Spell spell = Objects.requireNonNull(latestSpell.get(agent));
        spell.over = true;
        spell.tasks = 0;
      }
    }
    degraded = bad;
    team.degrade(bad);
  }

  private boolean solveOne() {
    Question first =
        new Question(Ability.MULTIPLY, questions.nextInt(100, 1_000), questions.nextInt(11, 100));
    int addend = questions.nextInt(100, 10_000);
    return solver.solve(new Question(Ability.ADD, solver.solve(first), addend))
        == first.answer() + addend;
  }

  private void observe() {
    latestSpell.forEach((agent, spell) -> spell.observe(solver.state(agent)));
    for (String agent : team.names()) {
      if (solver.state(agent) != PeerState.ISOLATED) {
        isolated.remove(agent);
      } else if (isolated.add(agent) && !degraded.contains(agent)) {
        falseIsolations++;
      }
    }
  }
}
