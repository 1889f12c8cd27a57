package dev.repairscope.peers.internal;

import static dev.repairscope.internal.policy.Shapes.count;
import static dev.repairscope.internal.policy.Shapes.flag;
import static dev.repairscope.internal.policy.Shapes.number;
import static dev.repairscope.internal.policy.Shapes.oneOf;
import static dev.repairscope.internal.policy.Shapes.text;
import static dev.repairscope.internal.policy.Shapes.time;

import dev.repairscope.internal.policy.Key;
import dev.repairscope.internal.policy.ModuleSection;
import dev.repairscope.internal.policy.NamedShape;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.SectionShape;
import dev.repairscope.internal.policy.SwitchedShape;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code peers} section. Its default values are in {@code Settings}. */
public final class PeerKeys implements ModuleSection {
  private static final int MANY = 1_000_000;

  public static final Key<String> METHOD =
      new Key<>(
          "method",
          oneOf("adaptive", "paper"),
          "Paper follows MeshHeal and ignores the adaptive keys.");
  public static final Key<Integer> REVIEWS =
      new Key<>("reviews", count(1, 15), "How often the first reviewer scores an output.");
  public static final Key<Double> FAIL_AT =
      new Key<>("fail-at", number(0, 1), "The score at or below which an output fails.");
  public static final Key<Double> UNSURE_AT =
      new Key<>("unsure-at", number(0, 1), "The deviation of first scores that calls a committee.");
  public static final Key<Double> REVIEW_SHARE =
      new Key<>(
          "review-share", number(0, 1), "The share of the budget's time that one review may take.");
  public static final Key<Boolean> CORRECT_WRITES =
      new Key<>(
          "correct-writes", flag(), "Whether peers with side effects are corrected and probed.");
  public static final Key<Integer> WINDOW =
      new Key<>("window", count(1, 100), "How many of a peer's latest scores count.");
  public static final Key<Integer> MIN_SCORES =
      new Key<>("min-scores", count(1, 100), "The fewest scores that can change a peer's state.");
  public static final Key<Double> MIN_SPREAD =
      new Key<>(
          "min-spread",
          number(0.001, 1),
          "The least spread against which a shortfall is measured.");
  public static final Key<Double> WATCH_AT =
      new Key<>(
          "watch-at", number(0, 100), "The shortfall, in spreads, at which a peer is watched.");
  public static final Key<Double> ISOLATE_AT =
      new Key<>(
          "isolate-at", number(0, 100), "The shortfall, twice in a row, that isolates a peer.");
  public static final Key<Optional<Double>> FIXED_THRESHOLD =
      new Key<>(
          "fixed-threshold",
          number(0, 1).or("none", "off"),
          "Isolates below this mean score, whatever others score.");
  public static final Key<Integer> PROBE_EVERY =
      new Key<>("probe-every", count(1, MANY), "Tasks between the probes of an isolated peer.");
  public static final Key<Integer> MAX_HOPS =
      new Key<>("max-hops", count(0, 1_000), "How far a task is relayed to reach an ability.");
  public static final Key<Integer> TRUST_AFTER =
      new Key<>(
          "trust-after", count(1, MANY), "Adaptive: passes in a row that make a peer trusted.");
  public static final Key<Integer> AUDIT_EVERY =
      new Key<>(
          "audit-every", count(1, MANY), "Adaptive: a trusted peer is reviewed once in so many.");
  public static final Key<Integer> ISOLATION_ODDS =
      new Key<>(
          "isolation-odds",
          count(1, 1_000 * MANY),
          "Adaptive: the odds against chance that isolation needs.");
  public static final Key<Integer> REPROBE_EVERY =
      new Key<>(
          "reprobe-every",
          count(1, MANY),
          "Adaptive: tasks until the next probe after one passed.");
  public static final Key<Integer> FAILURES =
      new Key<>("failures", count(1, 10_000), "Hard faults in a row that open the breaker.");
  public static final Key<Duration> OPEN_FOR =
      new Key<>(
          "open-for",
          time(Duration.ofMillis(1)),
          "How long an open breaker keeps work from its peer.");
  public static final Key<Optional<Section>> BREAKER =
      new Key<>(
          "breaker",
          new SwitchedShape(SectionShape.of("peer-breaker", FAILURES, OPEN_FOR)),
          "Each peer's circuit breaker, which counts hard faults.");

  private static final List<Key<?>> OF_A_GROUP =
      List.of(
          METHOD,
          REVIEWS,
          FAIL_AT,
          UNSURE_AT,
          REVIEW_SHARE,
          CORRECT_WRITES,
          WINDOW,
          MIN_SCORES,
          MIN_SPREAD,
          WATCH_AT,
          ISOLATE_AT,
          FIXED_THRESHOLD,
          PROBE_EVERY,
          MAX_HOPS,
          TRUST_AFTER,
          AUDIT_EVERY,
          ISOLATION_ODDS,
          REPROBE_EVERY,
          BREAKER);

  private static final Key<Map<String, Section>> GROUPS =
      new Key<>(
          "groups",
          new NamedShape(
              text("one group's name", "[A-Za-z0-9_-]+"),
              SectionShape.of("group", OF_A_GROUP.toArray(Key<?>[]::new))),
          "Settings of single groups, by name.");
  private static final Key<Section> PEERS =
      new Key<>(
          "peers",
          SectionShape.of(
              "peers",
              Stream.concat(OF_A_GROUP.stream(), Stream.of(GROUPS)).toArray(Key<?>[]::new)),
          "How groups of peers review and route.");

  @Override
  public Key<Section> key() {
    return PEERS;
  }

  /** What the policy sets for a group: the section's own keys, with the group's on top. */
  public static Section forGroup(PolicyRules rules, String name) {
    Section shared = new PeerKeys().in(rules);
    return shared.find(GROUPS).map(groups -> groups.get(name)).map(shared::overlaid).orElse(shared);
  }

  /** The groups that have settings of their own, by name. */
  public static Map<String, Section> groups(PolicyRules rules) {
    return new PeerKeys().in(rules).find(GROUPS).orElse(Map.of());
  }
}
