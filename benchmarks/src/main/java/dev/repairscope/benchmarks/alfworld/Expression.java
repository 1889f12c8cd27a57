package dev.repairscope.benchmarks.alfworld;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.stream.Stream;

/** A parenthesized PDDL expression, lower-cased, with its words apart from its subexpressions. */
record Expression(List<String> words, List<Expression> children) {
  private static final int MAX_DEPTH = 100;

  /** Reads text into an expression whose children are the top-level ones. */
  static Expression parse(String pddl) {
    Deque<Expression> open = new ArrayDeque<>(List.of(empty()));
    String text = pddl.replaceAll(";.*", "").toLowerCase(Locale.ROOT);
    StringTokenizer tokens = new StringTokenizer(text, "() \t\r\n", true);
    while (tokens.hasMoreTokens()) {
      String token = tokens.nextToken();
      if (token.equals("(")) {
        Expression child = empty();
        open.element().children.add(child);
        open.push(child);
      } else if (token.equals(")")) {
        open.pop();
      } else if (!token.isBlank()) {
        open.element().words.add(token);
      }
      if (open.isEmpty()) {
        throw new IllegalArgumentException("its PDDL has a ')' that closes nothing");
      }
      if (open.size() > MAX_DEPTH) {
        throw new IllegalArgumentException("its PDDL nests deeper than " + MAX_DEPTH + " levels");
      }
    }
    if (open.size() > 1) {
      throw new IllegalArgumentException(
          "its PDDL ends inside '(" + open.element().head() + "', as if cut off");
    }
    return open.element();
  }

  private static Expression empty() {
    return new Expression(new ArrayList<>(), new ArrayList<>());
  }

  String head() {
    return words.isEmpty() ? "" : words.get(0);
  }

  /** An argument, counted from 1. */
  String argument(int position) {
    if (position >= words.size()) {
      throw new IllegalArgumentException("(" + String.join(" ", words) + ") lacks an argument");
    }
    return words.get(position);
  }

  Expression child(String head) {
    return children.stream()
        .filter(child -> child.head().equals(head))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("its PDDL has no (" + head + " ...)"));
  }

  /** All expressions inside this one, at any depth. */
  Stream<Expression> descendants() {
    return children.stream().flatMap(child -> Stream.concat(Stream.of(child), child.descendants()));
  }
}
