package dev.repairscope.internal.arguments;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The log of what normalization changed. An attempt that leads nowhere is rolled back. */
final class Changes {
  private record Change(@Nullable ArgumentPath place, String what) {
    String phrase() {
      return place == null || place.isRoot() ? what : place.name() + ": " + what;
    }
  }

  private final List<Change> log = new ArrayList<>();

  void add(String what) {
    log.add(new Change(null, what));
  }

  void add(ArgumentPath place, String what) {
    log.add(new Change(place, what));
  }

  boolean isEmpty() {
    return log.isEmpty();
  }

  int mark() {
    return log.size();
  }

  void rollBackTo(int mark) {
    log.subList(mark, log.size()).clear();
  }

  /** At most {@link Limits#CHANGES} phrases, and then a count of the rest. */
  List<String> phrases() {
    Stream<String> first = log.stream().limit(Limits.CHANGES).map(Change::phrase).distinct();
    int rest = log.size() - Limits.CHANGES;
    return (rest > 0 ? Stream.concat(first, Stream.of(rest + " more changes")) : first).toList();
  }
}
