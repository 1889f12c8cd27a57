package dev.repairscope.benchmarks.alfworld;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names that ALFWorld shows for PDDL ids. An id is a kind, {@code _bar_} and coordinates; the
 * ids of one kind are numbered from the last in sorted order to the first.
 */
final class Names {
  private static final String SEPARATOR = "_bar_";
  private static final Pattern WORD = Pattern.compile("\\S+");

  private final Map<String, String> byId = new HashMap<>();

  Names(Collection<String> ids) {
    Map<String, Integer> counts = new HashMap<>();
    for (String id : new TreeSet<>(ids).descendingSet()) {
      int end = id.indexOf(SEPARATOR);
      if (end < 0) {
        byId.put(id, id);
      } else {
        String kind = id.substring(0, end) + (id.contains("basin") ? "basin" : "");
        byId.put(id, kind + " " + counts.merge(kind, 1, Integer::sum));
      }
    }
  }

  String of(String id) {
    String name = byId.get(id);
    if (name == null) {
      throw new IllegalArgumentException("'" + id + "' is used but not declared in (:objects ...)");
    }
    return name;
  }

  /** Replaces the ids in a command; some walkthroughs are written with them. */
  String in(String command) {
    return WORD.matcher(command)
        .replaceAll(
            word -> Matcher.quoteReplacement(byId.getOrDefault(word.group(), word.group())));
  }
}
