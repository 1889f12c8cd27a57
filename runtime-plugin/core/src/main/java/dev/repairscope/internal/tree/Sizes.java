package dev.repairscope.internal.tree;

import dev.repairscope.CallingTree;
import java.util.Objects;
import java.util.stream.Stream;

/** Estimates the heap that recorded things hold, generously: two bytes for every character. */
public final class Sizes {
  static final long MEGABYTE = 1 << 20;

  /** The objects around a step's or an event's texts. */
  private static final int OVERHEAD = 256;

  private static final int STACK_TRACE = 4_096;
  private static final int MOST_CAUSES = 8;

  private Sizes() {}

  static long of(String... texts) {
    long bytes = OVERHEAD;
    for (String text : texts) {
      bytes += 2L * text.length();
    }
    return bytes;
  }

  public static long of(CallingTree tree) {
    return tree.nodes().stream()
        .mapToLong(node -> of(node.name(), node.input(), node.output()))
        .sum();
  }

  static long of(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .mapToLong(cause -> STACK_TRACE + of(String.valueOf(cause.getMessage())))
        .sum();
  }
}
