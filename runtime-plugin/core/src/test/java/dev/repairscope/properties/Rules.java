package dev.repairscope.properties;

import dev.repairscope.Policy;
import dev.repairscope.Tier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A random policy, together with what it says, so that a check need not ask RepairScope.
 *
 * @param policy null for no policy at all
 * @param slow the tool that always outlasts its {@code timeout}, or null
 */
record Rules(
    Policy policy,
    int repairCalls,
    boolean failsWhenExhausted,
    Action slow,
    Map<Action, Entry> entries) {
  static final Duration TIME = Duration.ofSeconds(30);
  static final Rules NO_POLICY = new Rules(null, 5, false, null, Map.of());

  /** Parsing costs more than a run, so runs share this many policies. */
  private static final int POLICIES = 1_000;

  private static final Map<Integer, Rules> PARSED = new ConcurrentHashMap<>();

  /** A tool's entry. A null tier is {@code auto}. */
  record Entry(
      boolean declares,
      Tier tier,
      boolean frozen,
      Action mayCall,
      boolean knowsHarmless,
      boolean remedy,
      boolean fallback,
      boolean approval,
      boolean timed) {
    static final Entry ABSENT =
        new Entry(false, null, false, null, false, false, false, false, false);
  }

  static Rules any(Dice dice) {
    return dice.oneIn(4)
        ? NO_POLICY
        : PARSED.computeIfAbsent(dice.below(POLICIES), Rules::generate);
  }

  Entry of(Action action) {
    return entries.getOrDefault(action, Entry.ABSENT);
  }

  private static Rules generate(int number) {
    Dice dice = new Dice(number, "policy");
    int repairCalls = dice.below(12);
    boolean fails = dice.oneIn(8);
    Action slow = dice.oneIn(10) ? dice.any(Action.BALANCE_OF, Action.APPEND_LINE) : null;
    StringBuilder yaml = new StringBuilder();
    yaml.append("budget: {repair-calls: %d, time: %ds}\n".formatted(repairCalls, TIME.toSeconds()));
    yaml.append("on-exhausted: %s\n".formatted(fails ? "fail" : "report"));
    // Jitter takes off half at most, so every wait is max-wait and a seed gives one run.
    yaml.append("defaults: {keep: {backoff: 20s}, arg: {attempts: 2},");
    yaml.append(" full: {attempts: 2, protect-calls: %d}}\ntools:\n".formatted(dice.below(3)));
    Map<Action, Entry> entries = new EnumMap<>(Action.class);
    for (Action action : Action.USUAL) {
      if (action == slow || !dice.oneIn(5)) {
        entries.put(action, entry(action, action == slow, dice));
        // A tool that is not slow gets a limit that no busy machine will reach.
        String timeout = action == slow ? "1ms" : entries.get(action).timed ? "1m" : "none";
        yaml.append(line(action, entries.get(action), timeout));
      }
    }
    return new Rules(Policy.parse(yaml.toString()), repairCalls, fails, slow, entries);
  }

  private static Entry entry(Action action, boolean slow, Dice dice) {
    return new Entry(
        !action.isAnnotated() && !dice.oneIn(4),
        dice.any(null, null, null, Tier.NONE, Tier.KEEP, Tier.ARG, Tier.FULL, Tier.FULL, Tier.FULL),
        dice.oneIn(2),
        dice.oneIn(4) ? null : dice.oneIn(2) ? Action.PAY : dice.among(Action.USUAL),
        !dice.oneIn(4),
        action != Action.TOP_UP && dice.oneIn(3),
        action == Action.PAY && !dice.oneIn(3),
        dice.oneIn(5),
        slow || dice.oneIn(20));
  }

  private static String line(Action action, Entry entry, String timeout) {
    List<String> failures = new ArrayList<>();
    if (entry.remedy) {
      failures.add(
          "{message: not ready, no-effect: true, remedy: [{call: topUp, arguments:"
              + " {account: '${args.account}', amount: "
              + Call.REMEDY
              + "}}]}");
    }
    if (entry.knowsHarmless) {
      failures.add("{message: harmless, no-effect: true}");
    }
    return "  %s: {%s%sfrozen: [%s], may-call: [%s], fallback: %s, approval: %s, timeout: %s, failures: %s}\n"
        .formatted(
            action.tool,
            entry.declares ? "effect: " + word(action.effect) + ", " : "",
            entry.tier == null ? "" : "max-tier: " + word(entry.tier) + ", ",
            entry.frozen ? "account" : "",
            entry.mayCall == null ? "" : entry.mayCall.tool,
            entry.fallback ? Action.PAY_BY_WIRE.tool : "none",
            entry.approval,
            timeout,
            failures);
  }

  private static String word(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
