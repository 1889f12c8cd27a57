package dev.repairscope.cli;

import static java.util.stream.Collectors.joining;

import dev.repairscope.internal.policy.Place;
import java.util.Arrays;

/** Text under headings: one statement a line, each followed by the places that say so. */
final class Statements {
  private final StringBuilder text = new StringBuilder();

  void heading(String heading) {
    text.append(text.isEmpty() ? "" : "\n").append(Place.printable(heading)).append('\n');
  }

  /** Origins that are empty or repeated are left out. */
  void say(String statement, String... origins) {
    String places =
        Arrays.stream(origins).filter(o -> !o.isEmpty()).distinct().collect(joining(", "));
    text.append("  ")
        .append(Place.printable(places.isEmpty() ? statement : statement + " [" + places + "]"))
        .append('\n');
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
