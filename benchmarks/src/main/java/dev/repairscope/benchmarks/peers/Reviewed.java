package dev.repairscope.benchmarks.peers;

import dev.repairscope.Policy;
import dev.repairscope.RepairEvent;
import dev.repairscope.RepairEvent.PeerJudged;
import dev.repairscope.RepairEvent.PeerJudged.Verdict;
import dev.repairscope.RepairListener;
import dev.repairscope.RepairScope;
import dev.repairscope.peers.Peer;
import dev.repairscope.peers.PeerGroup;
import dev.repairscope.peers.PeerState;
import dev.repairscope.peers.ReviewFailedException;
import java.util.HashMap;
import java.util.Map;

/** The team as a real {@link PeerGroup}, with a budget that never binds, as the paper has none. */
final class Reviewed implements Solver, RepairListener {
  private final PeerGroup group;
  private final Map<String, PeerState> states = new HashMap<>();
  private int due;
  private int missed;

  Reviewed(Team team, String settings) {
    Policy policy =
        Policy.parse("budget: {repair-tokens: 100000000, time: 12h}\npeers: " + settings);
    PeerGroup.Builder builder =
        PeerGroup.builder(RepairScope.builder().policy(policy).listener(this).build(), "team");
    for (Ability ability : Ability.values()) {
      ability
          .holders()
          .forEach(
              name -> builder.peer(Peer.model(name, team.model(name)).abilities(ability.label())));
    }
    this.group = builder.build();
  }

  @Override
  public long solve(Question question) {
    try {
      return Question.answerIn(group.ask(question.text(), question.ability().label()));
    } catch (ReviewFailedException e) {
      return 0;
    }
  }

  @Override
  public void onEvent(RepairEvent event) {
    if (event instanceof PeerJudged judged) {
      switch (judged.verdict()) {
        case NORMAL, WATCHED, ISOLATED -> states.put(judged.peer(), group.state(judged.peer()));
        case ACCEPTED, REJECTED, UNREVIEWED -> due++;
        case CORRECTED -> {}
      }
      missed += judged.verdict() == Verdict.UNREVIEWED ? 1 : 0;
    }
  }

  @Override
  public PeerState state(String agent) {
    return states.getOrDefault(agent, PeerState.NORMAL);
  }

  @Override
  public int reviewsDue() {
    return due;
  }

  @Override
  public int reviewsMissed() {
    return missed;
  }
}
