package dev.repairscope.internal.policy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Stands in for a {@link ModuleSection} that no module has declared, so that one policy can serve
 * applications with and without that module.
 *
 * <p>Its value is the section as it was written in each file that the policy extends, the base
 * first. The module may be present after all, in another class loader or in a fat jar that lost its
 * service file, and it must then read these settings instead of running on its defaults.
 */
record UndeclaredShape() implements Shape<List<YamlNode>> {
  static Key<List<YamlNode>> key(String name) {
    return new Key<>(name, new UndeclaredShape(), "Settings of repairscope-" + name + ".");
  }

  @Override
  public List<YamlNode> read(YamlNode node, String path) {
    return List.of(node);
  }

  @Override
  public List<YamlNode> merge(List<YamlNode> inherited, List<YamlNode> own) {
    return Stream.concat(inherited.stream(), own.stream()).toList();
  }

  @Override
  public Object write(List<YamlNode> written) {
    return Map.of();
  }
}
