package dev.repairscope.internal.permit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.repairscope.internal.arguments.Fault;
import dev.repairscope.internal.call.Call;
import dev.repairscope.internal.text.Spelling;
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

  /** Words that say how to take a value. A name that loses one changes what the value means. */
  private static final Set<String> QUALIFIERS =
      Names.setOf(
          "no not skip exclude excluded except without ignore keep dry min max minimum maximum append prepend insert add extra patch diff delta increment prefix suffix backup base64 encoded hex usd eur gbp dollar euro");

  /** A name that gains or loses one of these changes what a number means. */
  private static final Set<String> UNITS =
      Names.setOf(
          "cent pence minor percent pct ms milli millis millisecond sec second minute hour day week month year byte kb mb gb gram kg lb km mile");

  /** Names of the flag that asks for a trial without effect. */
  private static final Set<String> TRIALS = Names.setOf("dryrun dry preview simulate test whatif");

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
                .filter(old -> areRelated(old.name(), now.name()) && old.becomes(now, reshaping))
                .filter(old -> reads || isSafeOnWrite(old, now, faults))
                .findFirst()
                .map(gone::remove)
                .orElse(false));
    // Names that say nothing of each other can be paired only where there is no other way to do it.
    if (gone.size() == 1
        && added.size() == 1
        && end(gone.get(0).name()) + end(added.get(0).name()) != 1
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

  /**
   * A stray key may ask for what the tool cannot do, as dryRun may, and is then no other name for a
   * parameter.
   */
  private static boolean isSafeOnWrite(Moved old, Moved now, List<Fault> faults) {
    boolean isFlag = old.value().isBoolean() || now.value().isBoolean();
    if (Spelling.fold(old.name()).equals(Spelling.fold(now.name()))
        || (isFlag
            && Stream.of(old, now).allMatch(flag -> TRIALS.contains(Spelling.fold(flag.name()))))) {
      return true;
    }
    List<String> lost = wordsOnlyIn(old.name(), now.name());
    List<String> gained = wordsOnlyIn(now.name(), old.name());
    boolean changesUnit =
        WholeTokens.isNumber(now.value().asText())
            && Stream.concat(lost.stream(), gained.stream()).anyMatch(UNITS::contains);
    if (changesUnit || !Collections.disjoint(lost, QUALIFIERS)) {
      return false;
    }
    if (Names.means(old.name(), now.name()) || gained.isEmpty()) {
      return true;
    }
    return isFlag
        ? lost.isEmpty() && Collections.disjoint(gained, QUALIFIERS)
        : lost.isEmpty()
            || areSynonyms(old.name(), now.name())
            || faults.stream().anyMatch(fault -> now.edit().isWithin(fault.path()));
  }

  private static List<String> wordsOnlyIn(String name, String other) {
    List<String> others = Names.words(other);
    return Names.words(name).stream().filter(word -> !others.contains(word)).toList();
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

  private static boolean areRelated(String one, String other) {
    return areSynonyms(one, other)
        || ((end(one) < 0 || end(other) < 0)
            && (Names.means(one, other) || Names.hasAny(one, Names.words(other))));
  }

  private static boolean areSynonyms(String one, String other) {
    return (end(one) >= 0 && end(other) >= 0)
        ? end(one) == end(other)
        : SYNONYMS.stream()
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
