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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reads a policy and all that it extends. Every refusal is a {@link PolicyException}. */
public final class PolicyLoader {
  public static final List<String> PRESETS =
      List.of("cautious", "balanced", "thorough", "mcp-filesystem", "mcp-memory", "mcp-git");
  public static final int MAX_CHAIN = 16;

  private static final int MAX_FILES = 100;
  private static final String BASE = "balanced";
  private static final PolicySource WORKING_DIRECTORY = new File(Path.of("policy"));
  private static final Map<String, List<Layer>> PRESET_CACHE = new ConcurrentHashMap<>();

  /** The names of the sources being read, by identity. */
  private final Map<String, String> chain = new LinkedHashMap<>();

  private int filesRead;

  /** What one file or preset itself says. */
  private record Layer(String identity, Section settings) {}

  private PolicyLoader() {}

  public static PolicyRules load(Path file) {
    return load(new File(file));
  }

  /** Loads this text as if it stood in the file. */
  public static PolicyRules load(Path file, String yaml) {
    return stack(
        new PolicyLoader().layers(YamlReader.read(yaml, file.toString()), new File(file), ""));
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
    return stack(presetLayers(known));
  }

  static PolicyRules of(YamlNode root) {
    return stack(new PolicyLoader().layers(root, WORKING_DIRECTORY, ""));
  }

  /** Whether this was written in a preset, and so not by the user. */
  static boolean isInPreset(Place place) {
    return PRESETS.stream().anyMatch(name -> Resource.preset(name).name().equals(place.source()));
  }

  private static PolicyRules load(PolicySource source) {
    PolicyLoader loader = new PolicyLoader();
    try {
      loader.chain.put(source.identity(), source.name());
      return stack(loader.layers(read(source), source, source.identity()));
    } catch (IOException e) {
      String problem = e.getMessage() + didYouMean(lastPart(source.name()), source.neighbours());
      throw new PolicyException(new Place(source.name(), 0).say(problem), e);
    }
  }

  private static PolicyRules stack(List<Layer> layers) {
    return new PolicyRules(
        layers.stream()
            .map(Layer::settings)
            .reduce(presetLayers(BASE).get(0).settings(), Section::overlaid));
  }

  /**
   * All that a policy builds on, and then the policy. What an entry of {@code extends} builds on is
   * left out if an earlier entry brought it, so that a shared base does not undo that entry.
   */
  private List<Layer> layers(YamlNode root, PolicySource source, String identity) {
    Section own = WorldModelSetting.anchored(PolicyKeys.POLICY.read(root, ""), source);
    List<Layer> layers = new ArrayList<>();
    Set<String> present = new HashSet<>(Set.of(BASE));
    for (String name : own.list(PolicyKeys.EXTENDS)) {
      List<Layer> parent =
          extended(name, own.setting(PolicyKeys.EXTENDS).orElseThrow().place(), source);
      parent.subList(0, parent.size() - 1).stream()
          .filter(base -> !present.contains(base.identity))
          .forEach(layers::add);
      layers.add(parent.get(parent.size() - 1));
      parent.forEach(layer -> present.add(layer.identity));
    }
    layers.add(new Layer(identity, own.without(PolicyKeys.EXTENDS)));
    return List.copyOf(layers);
  }

  private List<Layer> extended(String name, Place place, PolicySource child) {
    if (PRESETS.contains(name.toLowerCase(Locale.ROOT))) {
      return presetLayers(name.toLowerCase(Locale.ROOT));
    }
    List<String> known = new ArrayList<>(PRESETS);
    try {
      PolicySource source =
          name.startsWith(Resource.PREFIX) ? Resource.at(name) : child.sibling(name);
      known.addAll(source.neighbours());
      if (chain.putIfAbsent(source.identity(), source.name()) != null) {
        String cycle = String.join(" -> ", chain.values()) + " -> " + source.name();
        throw place.error("extends forms a cycle: " + cycle + "; end it at a preset");
      }
      if (chain.size() > MAX_CHAIN) {
        throw place.error("extends goes past the limit of " + MAX_CHAIN + " files");
      }
      if (++filesRead > MAX_FILES) {
        throw place.error("extends reads more than " + MAX_FILES + " files in all");
      }
      List<Layer> layers = layers(read(source), source, source.identity());
      chain.remove(source.identity());
      return layers;
    } catch (IOException | InvalidPathException e) {
      String problem =
          "cannot extend %s: %s; allowed: %s, or a path from this policy's folder%s"
              .formatted(
                  quote(name),
                  e.getMessage(),
                  String.join(", ", PRESETS),
                  didYouMean(lastPart(name), known));
      throw new PolicyException(place.say(problem), e);
    }
  }

  private static List<Layer> presetLayers(String name) {
    List<Layer> layers = PRESET_CACHE.get(name);
    if (layers == null) {
      PolicySource source = Resource.preset(name);
      try {
        layers = new PolicyLoader().layers(read(source), source, name);
      } catch (IOException e) {
        throw new PolicyException(source.name() + ": it is missing from the RepairScope jar", e);
      }
      PRESET_CACHE.put(name, layers);
    }
    return layers;
  }

  private static YamlNode read(PolicySource source) throws IOException {
    return YamlReader.read(source.text(), source.name());
  }

  private static String lastPart(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }
}
