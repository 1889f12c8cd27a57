package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Place.didYouMean;
import static dev.repairscope.internal.policy.Place.quote;

import dev.repairscope.PolicyException;
import dev.repairscope.internal.policy.PolicySource.File;
import dev.repairscope.internal.policy.PolicySource.Resource;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads a policy and all that it extends. Every refusal is a {@link PolicyException}. */
public final class PolicyLoader {
  public static final List<String> PRESETS = List.of("cautious", "balanced", "thorough");
  public static final int MAX_CHAIN = 16;

  private static final String BASE = "balanced";
  private static final PolicySource WORKING_DIRECTORY = new File(Path.of("policy"));
  private static final Map<String, Section> PRESET_CACHE = new ConcurrentHashMap<>();

  /** The names of the sources being read, by identity. */
  private final Map<String, String> chain = new LinkedHashMap<>();

  private PolicyLoader() {}

  public static PolicyRules load(Path file) {
    return load(new File(file));
  }

  public static PolicyRules fromClasspath(String resource) {
    return load(Resource.at(resource));
  }

  public static PolicyRules parse(String yaml) {
    return of(YamlReader.read(yaml, "policy"));
  }

  public static PolicyRules preset(String name) {
    String known = name.strip().toLowerCase(Locale.ROOT);
    if (!PRESETS.contains(known)) {
      throw new Place("preset " + quote(name), 0)
          .error(
              "no such preset; allowed: " + String.join(", ", PRESETS) + didYouMean(name, PRESETS));
    }
    return new PolicyRules(presetDocument(known));
  }

  static PolicyRules of(YamlNode root) {
    return new PolicyRules(new PolicyLoader().resolve(root, WORKING_DIRECTORY));
  }

  private static PolicyRules load(PolicySource source) {
    PolicyLoader loader = new PolicyLoader();
    try {
      loader.chain.put(source.identity(), source.name());
      return new PolicyRules(loader.resolve(read(source), source));
    } catch (IOException e) {
      String problem = e.getMessage() + didYouMean(lastPart(source.name()), source.neighbours());
      throw new PolicyException(new Place(source.name(), 0).say(problem), e);
    }
  }

  private Section resolve(YamlNode root, PolicySource source) {
    Section own = WorldModelSetting.anchored(PolicyKeys.POLICY.read(root, ""), source);
    Optional<Setting<String>> parent = own.setting(PolicyKeys.EXTENDS);
    Section base = parent.isPresent() ? extended(parent.get(), source) : presetDocument(BASE);
    return base.overlaid(own.without(PolicyKeys.EXTENDS));
  }

  private Section extended(Setting<String> parent, PolicySource child) {
    String name = parent.value();
    if (PRESETS.contains(name.toLowerCase(Locale.ROOT))) {
      return presetDocument(name.toLowerCase(Locale.ROOT));
    }
    List<String> known = new ArrayList<>(PRESETS);
    try {
      PolicySource source =
          name.startsWith(Resource.PREFIX) ? Resource.at(name) : child.sibling(name);
      known.addAll(source.neighbours());
      if (chain.putIfAbsent(source.identity(), source.name()) != null) {
        String cycle = String.join(" -> ", chain.values()) + " -> " + source.name();
        throw parent.place().error("extends forms a cycle: " + cycle + "; end it at a preset");
      }
      if (chain.size() > MAX_CHAIN) {
        throw parent.place().error("extends goes past the limit of " + MAX_CHAIN + " files");
      }
      return resolve(read(source), source);
    } catch (IOException | InvalidPathException e) {
      String problem =
          "cannot extend %s: %s; allowed: %s, or a path from this policy's folder%s"
              .formatted(
                  quote(name),
                  e.getMessage(),
                  String.join(", ", PRESETS),
                  didYouMean(lastPart(name), known));
      throw new PolicyException(parent.place().say(problem), e);
    }
  }

  private static Section presetDocument(String name) {
    Section document = PRESET_CACHE.get(name);
    if (document == null) {
      PolicySource source = Resource.preset(name);
      try {
        YamlNode root = read(source);
        document =
            name.equals(BASE)
                ? PolicyKeys.POLICY.read(root, "")
                : new PolicyLoader().resolve(root, source);
      } catch (IOException e) {
        throw new PolicyException(source.name() + ": it is missing from the RepairScope jar", e);
      }
      PRESET_CACHE.put(name, document);
    }
    return document;
  }

  private static YamlNode read(PolicySource source) throws IOException {
    return YamlReader.read(source.text(), source.name());
  }

  private static String lastPart(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}
