package dev.repairscope.internal.policy;

import dev.repairscope.Tier;
import dev.repairscope.internal.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Applies the restrictions of entries that were probably meant for a tool, such as {@code Pay} for
 * {@code pay}. A guess from a name may restrict, so nothing that such an entry grants is applied.
 */
final class MisspeltEntries {
  private record Entry(String name, String folded, Section settings) {}

  private final List<Entry> restricting;

  MisspeltEntries(Map<String, Section> tools) {
    restricting =
        tools.entrySet().stream()
            .filter(
                entry ->
                    Stream.of(PolicyKeys.FROZEN, PolicyKeys.APPROVAL, PolicyKeys.MAX_TIER)
                        .anyMatch(key -> entry.getValue().setting(key).isPresent()))
            .map(
                entry -> new Entry(entry.getKey(), Spelling.fold(entry.getKey()), entry.getValue()))
            .toList();
  }

  /**
   * The settings of a tool that has no entry under its exact name, with those restrictions added.
   */
  Section restrict(String tool, Section settings) {
    String folded = Spelling.fold(tool);
    List<Setting<?>> added = new ArrayList<>();
    Section restricted = settings;
    for (Entry entry : restricting) {
      boolean sameWords = Glob.matches(entry.folded, folded) && !Glob.matches(entry.name, tool);
      if (sameWords || Spelling.isTypo(entry.folded, folded)) {
        entry.settings.setting(PolicyKeys.FROZEN).ifPresent(added::add);
      }
      if (sameWords) {
        entry
            .settings
            .setting(PolicyKeys.APPROVAL)
            .filter(unused -> hasDefaultApproval(settings))
            .ifPresent(added::add);
        entry
            .settings
            .setting(PolicyKeys.MAX_TIER)
            .filter(tier -> tier.value().filter(max -> lowers(max, settings)).isPresent())
            .ifPresent(added::add);
      }
    }
    for (Setting<?> setting : added) {
      restricted = restricted.with(setting);
    }
    return restricted;
  }

  private static boolean hasDefaultApproval(Section settings) {
    return settings
        .setting(PolicyKeys.APPROVAL)
        .map(Setting::place)
        .filter(PolicyLoader::isInPreset)
        .isPresent();
  }

  /** Where no tier is set, ARG would be a grant for a write. */
  private static boolean lowers(Tier max, Section settings) {
    return !TierOrder.includes(
        max, settings.find(PolicyKeys.MAX_TIER).flatMap(tier -> tier).orElse(Tier.ARG));
  }
}
