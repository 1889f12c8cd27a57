package dev.repairscope.internal.permit;

import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.call.Call;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the old and new texts of a repaired call to the change that the agent meant, and has not
 * yet made.
 */
record MendedReplacements(Call original, Call call, Sources sources, Grounding grounding) {
  /** Returns the old and new texts of both calls, which need no other check. */
  Set<Leaf> require() {
    List<Replacement> sent = Replacement.allIn(original.arguments());
    List<Replacement> proposed = Replacement.allIn(call.arguments());
    if (sent.isEmpty() || sent.equals(proposed)) {
      return Set.of();
    }
    for (Replacement replacement : proposed) {
      if (!grounding.supports(replacement.old())) {
        throw Permit.ungrounded(replacement.old().name());
      }
    }
    if (Set.copyOf(sent).size() < sent.size() || !Collections.disjoint(sent, replacementsMade())) {
      throw Refusal.forbidden(
          "the same edit has been made before, so a changed one would hit another place");
    }
    Set<String> resources = Resources.namedBy(call);
    // A call that names no resource may still name its document, by an id or a title.
    Collection<String> names =
        resources.isEmpty()
            ? Leaf.allIn(call.arguments()).stream().map(Leaf::text).toList()
            : resources;
    Replacement.requireSameChange(sent, proposed, sources.textsSeenAt(names));
    return Stream.of(original, call)
        .flatMap(each -> Replacement.textsIn(each.arguments()).stream())
        .collect(Collectors.toSet());
  }

  /**
   * What earlier calls, other than previews, have replaced in a file of this name, however they
   * wrote its path.
   */
  private List<Replacement> replacementsMade() {
    List<String> names =
        Resources.namedBy(call).stream()
            .flatMap(
                name -> Resource.of(name).parts().stream().reduce((folder, file) -> file).stream())
            .toList();
    return sources.all().stream()
        .filter(
            source ->
                !source.failed()
                    && source.tool().equals(call.tool().name())
                    && names.stream().anyMatch(source.input()::contains))
        .flatMap(source -> ArgumentJson.parse(source.input()).stream())
        .filter(arguments -> !arguments.path("dryRun").asBoolean())
        .flatMap(arguments -> Replacement.allIn(arguments).stream())
        .toList();
  }
}
