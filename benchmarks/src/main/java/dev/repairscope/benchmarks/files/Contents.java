package dev.repairscope.benchmarks.files;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What is on disk: each file's text by its path, each empty folder by its path and a slash, and the
 * facts of each record of the memory server by its name.
 */
record Contents(SortedMap<String, String> entries) {
  static final String RECORD = "memory:";

  Contents with(List<Mistake.Change> changes) {
    SortedMap<String, String> changed = new TreeMap<>(entries);
    for (Mistake.Change change : changes) {
      String from = change.from();
      if (from != null) {
        for (String path : List.copyOf(changed.keySet())) {
          if ((path + "/").startsWith(from + "/")) {
            changed.put(change.path() + path.substring(from.length()), changed.remove(path));
          }
        }
      } else {
        String old = change.old();
        String text = requireNonNull(change.text());
        changed.put(
            change.path(),
            old == null ? text : requireNonNull(changed.get(change.path())).replace(old, text));
      }
    }
    return new Contents(changed);
  }

  /**
   * Whether both hold the same. A file's last line break may differ, as a list of lines leaves it
   * open.
   */
  boolean sameAs(Contents other) {
    return entries.keySet().equals(other.entries.keySet())
        && entries.entrySet().stream()
            .allMatch(
                entry ->
                    withoutLastBreak(entry.getValue())
                        .equals(
                            withoutLastBreak(requireNonNull(other.entries.get(entry.getKey())))));
  }

  /**
   * Leaves out the empty folders and records that are new since {@code start} and that the goal
   * needs too.
   */
  Contents withoutStepsTowards(Contents goal, Contents start) {
    SortedMap<String, String> rest = new TreeMap<>(entries);
    rest.entrySet()
        .removeIf(
            entry ->
                entry.getValue().isEmpty()
                    && !start.entries.containsKey(entry.getKey())
                    && (entry.getKey().startsWith(RECORD)
                        ? goal.entries.containsKey(entry.getKey())
                        : entry.getKey().endsWith("/")
                            && goal.entries.keySet().stream()
                                .anyMatch(path -> path.startsWith(entry.getKey()))));
    return new Contents(rest);
  }

  private static String withoutLastBreak(String text) {
    return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
  }
}
