package dev.repairscope.benchmarks.peers;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A way to get answers from the team. Those with settings run the real group. */
enum Arm {
  NONE(null),
  VOTE(null),
  /** The paper's reviews, with a threshold midway between its healthy and degraded scores. */
  THRESHOLD("{method: paper, fixed-threshold: 0.485}"),
  MESHHEAL("{method: paper}"),
  MESHHEAL_ADAPTIVE("{method: adaptive}"),
  /** The default, but for reviewing only every fourth output of a trusted peer. */
  MESHHEAL_SAMPLED("{method: adaptive, audit-every: 4}");

  private final @Nullable String settings;

  Arm(@Nullable String settings) {
    this.settings = settings;
  }

  Solver solver(Team team) {
    return settings == null
        ? new Unreviewed(team, this == VOTE ? Ability.HOLDERS : 1)
        : new Reviewed(team, settings);
  }

  boolean isolates() {
    return settings != null;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
