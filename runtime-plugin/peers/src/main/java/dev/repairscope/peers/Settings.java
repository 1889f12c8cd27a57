package dev.repairscope.peers;

import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.ToolPolicy;
import dev.repairscope.peers.internal.PeerKeys;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the policy says of one group, with the defaults. {@link PeerKeys} describes each part. The
 * paper's method is the adaptive one with its additions set to do nothing.
 */
record Settings(
    ReviewSettings review,
    Detection detection,
    Routing routing,
    ToolPolicy.@Nullable Breaker breaker,
    boolean observeOnly) {

  record ReviewSettings(
      int reviews,
      double failAt,
      double unsureAt,
      double share,
      boolean correctWrites,
      boolean adaptive,
      int trustAfter,
      int auditEvery) {
    boolean fails(double score) {
      return score <= failAt;
    }
  }

  record Detection(
      int window,
      int minScores,
      double minSpread,
      double watchAt,
      double isolateAt,
      @Nullable Double fixedThreshold,
      int isolationOdds) {}

  record Routing(int probeEvery, int reprobeEvery, int retests, int maxHops) {}

  static Settings of(PolicyRules policy, String group) {
    Section keys = PeerKeys.forGroup(policy, group);
    boolean adaptive = keys.find(PeerKeys.METHOD).orElse("adaptive").equals("adaptive");
    int probeEvery = keys.find(PeerKeys.PROBE_EVERY).orElse(10);
    int window = keys.find(PeerKeys.WINDOW).orElse(8);
    Detection detection =
        new Detection(
            window,
            keys.find(PeerKeys.MIN_SCORES).orElse(Math.min(3, window)),
            keys.find(PeerKeys.MIN_SPREAD).orElse(0.1),
            keys.find(PeerKeys.WATCH_AT).orElse(1.2),
            keys.find(PeerKeys.ISOLATE_AT).orElse(2.0),
            keys.find(PeerKeys.FIXED_THRESHOLD).flatMap(threshold -> threshold).orElse(null),
            adaptive ? keys.find(PeerKeys.ISOLATION_ODDS).orElse(1_000) : 1);
    if (detection.minScores > window) {
      throw keys.place()
          .error(
              "the group "
                  + group
                  + " has min-scores above its window, so no peer's state could ever change; lower min-scores to "
                  + window);
    }
    return new Settings(
        new ReviewSettings(
            keys.find(PeerKeys.REVIEWS).orElse(3),
            keys.find(PeerKeys.FAIL_AT).orElse(0.4),
            keys.find(PeerKeys.UNSURE_AT).orElse(0.55),
            keys.find(PeerKeys.REVIEW_SHARE).orElse(0.5),
            keys.find(PeerKeys.CORRECT_WRITES).orElse(false),
            adaptive,
            keys.find(PeerKeys.TRUST_AFTER).orElse(3),
            adaptive ? keys.find(PeerKeys.AUDIT_EVERY).orElse(1) : 1),
        detection,
        new Routing(
            probeEvery,
            adaptive
                ? keys.find(PeerKeys.REPROBE_EVERY).orElse(Math.min(3, probeEvery))
                : probeEvery,
            adaptive ? window : 0,
            keys.find(PeerKeys.MAX_HOPS).orElse(4)),
        breakerOf(keys),
        policy.observeOnly());
  }

  private static ToolPolicy.@Nullable Breaker breakerOf(Section keys) {
    Optional<Optional<Section>> given = keys.find(PeerKeys.BREAKER);
    if (given.isPresent() && given.get().isEmpty()) {
      return null;
    }
    Optional<Section> breaker = given.flatMap(section -> section);
    return new ToolPolicy.Breaker(
        breaker.flatMap(section -> section.find(PeerKeys.FAILURES)).orElse(5),
        breaker.flatMap(section -> section.find(PeerKeys.OPEN_FOR)).orElse(Duration.ofSeconds(30)));
  }
}
