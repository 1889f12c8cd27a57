package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.call.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the edits that only move values from keys that the tool lacks to keys that it has. */
final class Renaming {
  private Renaming() {}

  /**
   * The edits that take part in the moves. A key is among them only if none of its values is lost.
   */
  static Set<Edit> among(List<Edit> edits, Call original, Reshaping reshaping) {
    List<Fault> faults = original.faults();
    boolean reads = original.tool().seemsToRead();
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
    List<Moved> gone = new ArrayList<>();
    leaving.forEach(edit -> collect(edit, edit.name(), edit.before(), rowOf(edit), gone));
    List<Moved> added = new ArrayList<>();
    arriving.forEach(edit -> collect(edit, edit.name(), edit.after(), rowOf(edit), added));
    added.removeIf(
        now ->
            gone.stream()
                .filter(
                    old ->
                        KeyMeanings.areRelated(old.name(), now.name())
                            && old.becomes(now, reshaping))
                .filter(old -> reads || isSafeOnWrite(old, now, faults))
                .findFirst()
                .map(gone::remove)
                .orElse(false));
    // Names that say nothing of each other can be paired only where there is no other way to do it.
    if (gone.size() == 1
        && added.size() == 1
        && !KeyMeanings.areOppositeEnds(gone.get(0).name(), added.get(0).name())
        && gone.get(0).becomes(added.get(0), reshaping)
        && (reads || isSafeOnWrite(gone.get(0), added.get(0), faults))) {
      gone.clear();
      added.clear();
    }
    Set<Edit> unpaired =
        Stream.concat(gone.stream(), added.stream()).map(Moved::edit).collect(Collectors.toSet());
    return Stream.concat(leaving.stream(), arriving.stream())
        .filter(edit -> !edit.leavesAfter().isEmpty() || edit.after().isMissingNode())
        .filter(edit -> !unpaired.contains(edit))
        .collect(Collectors.toSet());
  }

  /** A value with its place in each list around it, which a new name must not change. */
  private record Moved(Edit edit, String name, JsonNode value, List<String> row) {
    boolean becomes(Moved other, Reshaping reshaping) {
      // A value that is put into a list of one, or taken out of it, stays in its row.
      return (row.size() == other.row.size()
              ? row.equals(other.row)
              : laterRows().equals(other.laterRows()))
          && reshaping.keeps(value, other.value);
    }

    private List<String> laterRows() {
      return row.stream().filter(index -> !index.equals("0")).toList();
    }
  }

  private static boolean isSafeOnWrite(Moved old, Moved now, List<Fault> faults) {
    return KeyMeanings.areSame(old.name(), now.name(), now.value())
        || (KeyMeanings.mayBeGuessed(old.name(), now.name(), now.value())
            && faults.stream().anyMatch(fault -> now.edit().isWithin(fault.path())));
  }

  private static List<String> rowOf(Edit edit) {
    return edit.segments().stream().filter(part -> part.matches("\\d+")).toList();
  }

  private static void collect(
      Edit edit, String name, JsonNode value, List<String> row, List<Moved> found) {
    value
        .properties()
        .forEach(member -> collect(edit, member.getKey(), member.getValue(), row, found));
    for (int index = 0; value.isArray() && index < value.size(); index++) {
      collect(
          edit,
          name,
          value.get(index),
          Stream.concat(row.stream(), Stream.of(String.valueOf(index))).toList(),
          found);
    }
    if (value.isValueNode() && !value.isNull()) {
      found.add(new Moved(edit, name, value, row));
    }
  }

  private static boolean isRepacked(Edit edit) {
    return edit.before().isContainerNode() && edit.after().isContainerNode();
  }
}
