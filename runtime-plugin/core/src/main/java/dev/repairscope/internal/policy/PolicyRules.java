package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.PolicyKeys.EFFECT;

import dev.repairscope.Effect;
import dev.repairscope.internal.text.BoundedPattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A checked policy with all that it extends folded in. Immutable. */
public final class PolicyRules {
  static final int MAX_GLOBS = 500;

  private final Section document;
  private final Budget budget;
  private final Optional<Tariff> tariff;
  private final boolean observeOnly;
  private final boolean failWhenExhausted;
  private final Map<String, Section> tools;
  private final MisspeltEntries misspelt;

  private final Map<String, Place> verifiers = new HashMap<>();
  private final Set<String> fallbacks = new HashSet<>();

  /** Least specific first. Equals stay in written order, so the later one wins. */
  private final List<Map.Entry<String, Section>> globs;

  /**
   * A tool's effect and what declared it.
   *
   * @param origin a file and line, "its annotation" or "its MCP hint"
   */
  public record Declaration(Effect effect, String origin) {}

  PolicyRules(Section document) {
    Section limits = document.get(PolicyKeys.BUDGET);
    this.document = document;
    this.budget =
        new Budget(
            limits.get(PolicyKeys.REPAIR_CALLS),
            limits.get(PolicyKeys.REPAIR_TOKENS),
            limits.get(PolicyKeys.TIME));
    this.tariff = Tariff.in(document);
    this.observeOnly = document.get(PolicyKeys.MODE).equals("observe");
    this.failWhenExhausted = document.get(PolicyKeys.ON_EXHAUSTED).equals("fail");
    this.tools = document.find(PolicyKeys.TOOLS).orElse(Map.of());
    this.misspelt = new MisspeltEntries(tools);
    this.globs =
        tools.entrySet().stream()
            .filter(entry -> Glob.isGlob(entry.getKey()))
            .sorted(Comparator.comparingInt(entry -> Glob.specificity(entry.getKey())))
            .toList();
    for (Section entry :
        Stream.concat(Stream.of(document.get(PolicyKeys.DEFAULTS)), tools.values().stream())
            .toList()) {
      entry
          .find(PolicyKeys.VERIFY)
          .ifPresent(verify -> verifiers.put(verify.get(PolicyKeys.CALL), verify.place()));
      entry.find(PolicyKeys.FALLBACK).flatMap(name -> name).ifPresent(fallbacks::add);
    }
    if (globs.size() > MAX_GLOBS) {
      throw globs
          .get(MAX_GLOBS)
          .getValue()
          .place()
          .error("tools is over the limit of " + MAX_GLOBS + " globs");
    }
  }

  /** Every top-level setting, with the place that it came from. */
  public Section document() {
    return document;
  }

  /** Whether repairs are only recorded. */
  public boolean observeOnly() {
    return observeOnly;
  }

  /** What the repairs of one run may cost. */
  public Budget budget() {
    return budget;
  }

  /** What the models charge, if the policy says. */
  public Optional<Tariff> tariff() {
    return tariff;
  }

  /** Whether a repair that failed, or that the budget stopped, ends the run with an exception. */
  public boolean failWhenExhausted() {
    return failWhenExhausted;
  }

  /** The user's own secrets, to mask beside the built-in ones. */
  public List<BoundedPattern> masks() {
    return document.list(PolicyKeys.MASK);
  }

  /** The entries under {@code tools}, by name or glob, in written order. */
  public Map<String, Section> tools() {
    return tools;
  }

  /** Whether any entry names this tool as its fallback. */
  public boolean isFallback(String name) {
    return fallbacks.contains(name);
  }

  /** Resolves a tool's policy. It walks every glob, so keep the result. */
  public ToolPolicy forTool(String name, @Nullable Effect annotated, @Nullable Effect hinted) {
    Optional<Effect> declared = effectOf(name, annotated, hinted).map(Declaration::effect);
    // A server's word that a tool writes counts for more than the tool's name.
    boolean seemsToRead = hinted == null ? ReadingNames.looksLikeRead(name) : hinted == Effect.READ;
    return ToolPolicy.of(settingsFor(name), declared, name, declared.isEmpty() && seemsToRead);
  }

  /** The settings in force for a tool. Its effect needs more than these: see {@link #effectOf}. */
  public Section settingsFor(String name) {
    Section settings = document.get(PolicyKeys.DEFAULTS);
    for (Map.Entry<String, Section> entry : entriesFor(name)) {
      settings = settings.overlaid(entry.getValue());
    }
    settings = document.setting(PolicyKeys.PROTECT).map(settings::with).orElse(settings);
    return tools.containsKey(name) ? settings : misspelt.restrict(name, settings);
  }

  /** The entries under {@code tools} that match a tool, least specific first. */
  public List<Map.Entry<String, Section>> entriesFor(String name) {
    List<Map.Entry<String, Section>> entries = new ArrayList<>(globs);
    entries.removeIf(glob -> !Glob.matches(glob.getKey(), name));
    Section exact = tools.get(name);
    if (exact != null && !Glob.isGlob(name)) {
      entries.add(Map.entry(name, exact));
    }
    return entries;
  }

  /**
   * What declares a tool's effect: an entry under {@code tools}, else the annotation, a key, a
   * trusted hint, its use under {@code verify} or the defaults. A glob was not written with this
   * tool in mind, so it never weakens an annotation nor makes a read of a name like {@code
   * getOrCreate}. Of equally specific globs the stricter counts.
   */
  public Optional<Declaration> effectOf(
      String name, @Nullable Effect annotated, @Nullable Effect hinted) {
    Optional<Map.Entry<String, Section>> entry =
        entriesFor(name).stream()
            .filter(e -> e.getValue().find(EFFECT).isPresent() && !mistakesForRead(e, name))
            .max(
                Comparator.<Map.Entry<String, Section>>comparingInt(
                        e -> Glob.specificity(e.getKey()))
                    .thenComparing(e -> e.getValue().get(EFFECT)));
    if (entry.isPresent()) {
      Section settings = entry.get().getValue();
      boolean weakens = annotated != null && settings.get(EFFECT).compareTo(annotated) < 0;
      if (!weakens || !Glob.isGlob(entry.get().getKey())) {
        return declaredIn(settings);
      }
    }
    Optional<Declaration> byKey =
        settingsFor(name)
            .setting(PolicyKeys.KEY)
            .filter(key -> !key.value().isEmpty() && annotated == null)
            .map(key -> new Declaration(Effect.WRITE, key.place().toString()));
    if (byKey.isPresent()) {
      return byKey;
    }
    if (annotated != null) {
      return Optional.of(new Declaration(annotated, "its annotation"));
    }
    if (hinted != null && settingsFor(name).get(PolicyKeys.TRUST_HINTS)) {
      return Optional.of(new Declaration(hinted, "its MCP hint"));
    }
    // A person who names a tool under verify says that it reads.
    return Optional.ofNullable(verifiers.get(name))
        .map(place -> new Declaration(Effect.READ, place.toString()))
        .or(() -> declaredIn(document.get(PolicyKeys.DEFAULTS)));
  }

  private static boolean mistakesForRead(Map.Entry<String, Section> entry, String name) {
    return Glob.isGlob(entry.getKey())
        && !Glob.isGlob(name)
        && entry.getValue().get(EFFECT) == Effect.READ
        && ReadingNames.joinsWrite(name);
  }

  private static Optional<Declaration> declaredIn(Section settings) {
    return settings.setting(EFFECT).map(s -> new Declaration(s.value(), s.place().toString()));
  }

  /** Names in the policy that match none of an agent's tools. */
  public List<String> warningsFor(Collection<String> toolNames) {
    return UnmatchedNames.tools(this, toolNames);
  }
}
