package dev.repairscope.internal.permit;

import static dev.repairscope.internal.policy.Place.quote;

import dev.repairscope.Effect;
import dev.repairscope.FailureKind;
import dev.repairscope.internal.policy.Glob;
import dev.repairscope.internal.policy.Key;
import dev.repairscope.internal.policy.Place;
import dev.repairscope.internal.policy.PolicyKeys;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.Section;
import dev.repairscope.internal.policy.Setting;
import dev.repairscope.internal.policy.ToolPolicy;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds settings that are valid but do not do what their author hoped. An inherited setting is
 * reported only if it is dead for every entry that inherits it.
 */
public final class DeadSettings {
  /** One written setting. An alias puts the same place into several entries. */
  private record Written(Key<?> key, Place place) {}

  private final PolicyRules rules;
  private final Map<Written, String> dead = new LinkedHashMap<>();
  private final Set<Written> alive = new HashSet<>();

  /** Many entries inherit the same rules under the same conditions, and one look will do. */
  private final Set<Object> situationsSeen = new HashSet<>();

  private DeadSettings(PolicyRules rules) {
    this.rules = rules;
  }

  public static List<String> in(PolicyRules rules) {
    DeadSettings search = new DeadSettings(rules);
    search.inspect("*");
    rules.tools().keySet().forEach(search::inspect);
    search.dead.keySet().removeAll(search.alive);
    return search.dead.entrySet().stream()
        .map(dead -> dead.getKey().place().say(dead.getValue()))
        .distinct()
        .toList();
  }

  /** A glob's own text stands for the tools that it matches, as wider globs match it too. */
  private void inspect(String name) {
    Section settings = rules.settingsFor(name);
    Optional<Effect> effect = rules.effectOf(name, null, null).map(PolicyRules.Declaration::effect);
    // Without its rules, which would be compiled again for every entry that inherits them.
    ToolPolicy tool = ToolPolicy.of(settings.without(PolicyKeys.FAILURES), effect, name, false);
    settings
        .setting(PolicyKeys.MAY_CALL)
        .filter(mayCall -> !mayCall.value().isEmpty())
        .ifPresent(mayCall -> record(mayCall, whyMayCallIsDead(name, tool)));
    List<Section> failures = settings.list(PolicyKeys.FAILURES);
    Object situation = Arrays.asList(failures, effect, tool.maxTier(), Glob.isGlob(name));
    for (Section rule : situationsSeen.add(situation) ? failures : List.<Section>of()) {
      rule.setting(PolicyKeys.REMEDY)
          .filter(remedy -> !remedy.value().isEmpty())
          .ifPresent(remedy -> record(remedy, whyRemedyIsDead(name, tool, rule)));
    }
    settings
        .setting(PolicyKeys.FALLBACK)
        .filter(fallback -> fallback.value().isPresent())
        .ifPresent(fallback -> record(fallback, whyFallbackIsDead(name, tool)));
  }

  private void record(Setting<?> setting, Optional<String> whyDead) {
    Written written = new Written(setting.key(), setting.place());
    whyDead.ifPresentOrElse(why -> dead.putIfAbsent(written, why), () -> alive.add(written));
  }

  private static Optional<String> whyMayCallIsDead(String name, ToolPolicy tool) {
    String start = "may-call of " + quote(name) + " is never used, because ";
    if (tool.maxTier() == null && !Tiers.mayRewrite(tool) && isKnownNotToRead(name, tool)) {
      return Optional.of(start + effectOf(tool) + "; set max-tier: full");
    }
    if (tool.full().attempts() == 0) {
      return Optional.of(start + "full.attempts is 0; raise it");
    }
    return belowFull(tool).map(why -> start + why);
  }

  private static Optional<String> whyRemedyIsDead(String name, ToolPolicy tool, Section rule) {
    String start = "this remedy of " + quote(name) + " never runs, because ";
    if (rule.find(PolicyKeys.KIND).orElse(null) == FailureKind.FATAL) {
      return Optional.of(start + "a fatal failure gets no repair; choose another kind");
    }
    if (isKnownNotToRead(name, tool)
        && !Tiers.mayRunAgain(
            tool, tool.write().atomic() || rule.find(PolicyKeys.NO_EFFECT).orElse(false))) {
      return Optional.of(
          start + effectOf(tool) + "; add no-effect: true if it fails before doing anything");
    }
    return belowFull(tool).map(why -> start + why);
  }

  private static Optional<String> whyFallbackIsDead(String name, ToolPolicy tool) {
    if (!Tiers.mayRetry(tool)) {
      return Optional.of(
          "the fallback of " + quote(name) + " is never used, because max-tier is none; raise it");
    }
    return tool.fallback() == null
        ? Optional.of(quote(name) + " is its own fallback; name another tool")
        : Optional.empty();
  }

  private static Optional<String> belowFull(ToolPolicy tool) {
    return Optional.ofNullable(tool.maxTier())
        .filter(tier -> !Tiers.mayRemedy(tool))
        .map(tier -> "max-tier is " + lower(tier) + "; set max-tier: full");
  }

  /** A glob without an effect may well be meant for tools that are annotated as reads. */
  private static boolean isKnownNotToRead(String name, ToolPolicy tool) {
    return tool.effect() != Effect.READ && (tool.effectDeclared() || !Glob.isGlob(name));
  }

  private static String effectOf(ToolPolicy tool) {
    return tool.effectDeclared()
        ? "its effect is " + lower(tool.effect())
        : "it counts as a write unless an annotation or a trusted hint says otherwise";
  }

  private static String lower(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
