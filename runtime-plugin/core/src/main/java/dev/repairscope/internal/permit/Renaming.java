package dev.repairscope.internal.permit;

import dev.repairscope.internal.arguments.Fault;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the edits that only move values from keys that the tool lacks to keys that it has. */
final class Renaming {
  /** Words for the two ends of an action. A value must not change ends. */
  private static final List<Set<String>> ENDS =
      List.of(
          Names.setOf("from source src old original sender payer origin search find start input"),
          Names.setOf(
              "to destination dest dst target new recipient receiver payee replace replacement end output"));

  private static final List<Set<String>> SYNONYMS =
      List.of(
          Names.setOf("path file filename filepath folder dir directory"),
          Names.setOf("content text body data message memo note"),
          Names.setOf("amount sum total value"));

  private Renaming() {}

  /**
   * The edits that take part in the moves. A key is among them only if none of its values is lost.
   */
  static Set<Edit> among(List<Edit> edits, List<Fault> faults, Reshaping reshaping) {
    List<Edit> leaving =
        edits.stream()
            .filter(edit -> edit.after().isMissingNode() || isRepacked(edit))
            .filter(edit -> faults.stream().anyMatch(fault -> edit.isWithin(fault.path())))
            .toList();
    List<Edit> arriving =
        edits.stream()
            .filter(
                edit ->
                    edit.before().isMissingNode() || (isRepacked(edit) && leaving.contains(edit)))
            .toList();
    List<Leaf> gone =
        leaving.stream()
            .flatMap(edit -> edit.leavesBefore().stream())
            .collect(Collectors.toCollection(ArrayList::new));
    List<Leaf> added =
        arriving.stream()
            .flatMap(edit -> edit.leavesAfter().stream())
            .collect(Collectors.toCollection(ArrayList::new));
    added.removeIf(
        leaf ->
            gone.stream()
                .filter(
                    old ->
                        areRelated(old.name(), leaf.name())
                            && reshaping.keeps(old.value(), leaf.value()))
                .findFirst()
                .map(gone::remove)
                .orElse(false));
    // Names that say nothing of each other can be paired only where there is no other way to do it.
    if (gone.size() == 1
        && added.size() == 1
        && end(gone.get(0).name()) + end(added.get(0).name()) != 1
        && reshaping.keeps(gone.get(0).value(), added.get(0).value())) {
      gone.clear();
      added.clear();
    }
    return Stream.concat(leaving.stream(), arriving.stream())
        .filter(edit -> !edit.leavesAfter().isEmpty() || edit.after().isMissingNode())
        .filter(
            edit ->
                Collections.disjoint(edit.leavesBefore(), gone)
                    && Collections.disjoint(edit.leavesAfter(), added))
        .collect(Collectors.toSet());
  }

  private static boolean isRepacked(Edit edit) {
    return edit.before().isContainerNode() && edit.after().isContainerNode();
  }

  private static boolean areRelated(String one, String other) {
    if (end(one) >= 0 && end(other) >= 0) {
      return end(one) == end(other);
    }
    return Names.means(one, other)
        || Names.hasAny(one, Names.words(other))
        || SYNONYMS.stream()
            .anyMatch(words -> Names.hasAny(one, words) && Names.hasAny(other, words));
  }

  /** 0 or 1 for a name that says which end it is, and otherwise -1. */
  private static int end(String name) {
    return IntStream.range(0, ENDS.size())
        .filter(end -> Names.hasAny(name, ENDS.get(end)))
        .findFirst()
        .orElse(-1);
  }
}
