package dev.repairscope.internal.policy;

import static dev.repairscope.internal.policy.Place.didYouMean;
import static dev.repairscope.internal.policy.Place.quote;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds names in a policy that match nothing. They only warn, as services may share a policy. */
final class UnmatchedNames {
  private final Collection<String> tools;
  private final Set<String> warnings = new LinkedHashSet<>();

  private UnmatchedNames(Collection<String> tools) {
    this.tools = tools;
  }

  static List<String> tools(PolicyRules rules, Collection<String> tools) {
    UnmatchedNames names = new UnmatchedNames(tools);
    names.checkReferences(rules.document().get(PolicyKeys.DEFAULTS));
    rules
        .tools()
        .forEach(
            (name, settings) -> {
              // An entry that matches nothing is one mistake, whatever else it names.
              if (names.check("the rule for", name, settings.place())) {
                names.checkReferences(settings);
              }
            });
    return List.copyOf(names.warnings);
  }

  private void checkReferences(Section settings) {
    settings
        .setting(PolicyKeys.FALLBACK)
        .ifPresent(s -> s.value().ifPresent(name -> check("fallback", name, s.place())));
    settings
        .setting(PolicyKeys.MAY_CALL)
        .ifPresent(s -> s.value().forEach(name -> check("may-call", name, s.place())));
    settings
        .find(PolicyKeys.VERIFY)
        .ifPresent(verify -> check("verify's call", verify.get(PolicyKeys.CALL), verify.place()));
    for (Section rule : settings.list(PolicyKeys.FAILURES)) {
      for (Section call : rule.list(PolicyKeys.REMEDY)) {
        check("the remedy's call", call.get(PolicyKeys.CALL), call.place());
      }
    }
  }

  private boolean check(String role, String name, Place place) {
    boolean matched = tools.stream().anyMatch(tool -> Glob.matches(name, tool));
    // An application may well offer only some of the tools that a ready policy describes.
    if (!matched && !PolicyLoader.isInPreset(place)) {
      String hint = didYouMean(name.replace("*", ""), tools);
      warnings.add(place.say(role + " " + quote(name) + " matches no tool" + hint));
    }
    return matched;
  }
}
