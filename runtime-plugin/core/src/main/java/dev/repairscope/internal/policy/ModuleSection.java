package dev.repairscope.internal.policy;

import java.util.List;
import java.util.ServiceLoader;

/**
 * A top-level section of the policy whose keys an optional module declares. The module provides
 * this interface as a service, so that its section is checked when the policy is loaded.
 */
public interface ModuleSection {
  /** The section's own key, whose shape holds the keys under it. */
  Key<Section> key();

  /** Returns what a policy says in this section, which is empty if the policy leaves it out. */
  default Section in(PolicyRules rules) {
    Key<Section> key = key();
    Section document = rules.document();
    Section empty = new Section(List.of(), document.place());
    if (PolicyKeys.POLICY.keys().contains(key)) {
      return document.find(key).orElse(empty);
    }
    // The service was not found when the policy was loaded, so the section is checked now.
    return document.list(UndeclaredShape.key(key.name())).stream()
        .map(written -> key.shape().read(written, key.name()))
        .reduce(empty, Section::overlaid);
  }

  /** Returns the key that a module declares under this name, or a stand-in if none does. */
  static Key<?> keyNamed(String name) {
    for (ModuleSection section :
        ServiceLoader.load(ModuleSection.class, ModuleSection.class.getClassLoader())) {
      if (section.key().name().equals(name)) {
        return section.key();
      }
    }
    return UndeclaredShape.key(name);
  }
}
