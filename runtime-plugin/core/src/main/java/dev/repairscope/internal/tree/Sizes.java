package dev.repairscope.internal.tree;

import java.util.Objects;
import java.util.stream.Stream;

/** Estimates the heap that recorded things hold, generously: two bytes for every character. */
final class Sizes {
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

  static long of(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
        .limit(MOST_CAUSES)
        .mapToLong(cause -> STACK_TRACE + of(String.valueOf(cause.getMessage())))
        .sum();
  }
}
