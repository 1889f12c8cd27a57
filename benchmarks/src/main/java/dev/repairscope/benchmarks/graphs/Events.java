package dev.repairscope.benchmarks.graphs;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The timed events of a temporal graph, in order, with nodes numbered from the most active. */
public record Events(Path file, int nodes, List<Event> events) {
  /** One message, contact or rating, at a time in seconds. */
  public record Event(int from, int to, double time) {}

  private record Named(String from, String to, double time) {}

  public static Events read(Path file) {
    List<Named> rows =
        Csv.read(
            file,
            List.of("src", "dst", "time"),
            row -> new Named(row.name("src"), row.name("dst"), row.number("time")));
    rows.sort(Comparator.comparingDouble(Named::time));
    Map<String, Integer> activity = new LinkedHashMap<>();
    for (Named row : rows) {
      activity.merge(row.from(), 1, Integer::sum);
      activity.merge(row.to(), 1, Integer::sum);
    }
    Map<String, Integer> numbers = new HashMap<>();
    activity.entrySet().stream()
        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .forEachOrdered(node -> numbers.put(node.getKey(), numbers.size()));
    Function<String, Integer> number = name -> Objects.requireNonNull(numbers.get(name));
    return new Events(
        file,
        numbers.size(),
        rows.stream()
            .map(row -> new Event(number.apply(row.from()), number.apply(row.to()), row.time()))
            .toList());
  }
}
