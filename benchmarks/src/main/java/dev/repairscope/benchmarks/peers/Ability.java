package dev.repairscope.benchmarks.peers;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The two steps of a task, which computes a * b + c. Three agents hold each. */
enum Ability {
  MULTIPLY("times"),
  ADD("plus");

  static final int HOLDERS = 3;

  final String word;

  Ability(String word) {
    this.word = word;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<String> holders() {
    return IntStream.rangeClosed(1, HOLDERS).mapToObj(number -> label() + "-" + number).toList();
  }
}
