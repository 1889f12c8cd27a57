package dev.repairscope.internal.arguments;

/** Bounds on one call's arguments, all far above what a model writes. */
final class Limits {
  static final int CHARACTERS = 5_000_000;

  /** A parsed value takes some hundred bytes of heap, however few characters it has. */
  static final int VALUES = 200_000;

  static final int DEPTH = 100;
  static final int DIGITS = 1_000;

  /** Layers of quoting around one value. */
  static final int ENCODINGS = 8;

  /** Comparisons of a value with a schema while normalizing; nested alternatives multiply them. */
  static final int STEPS = 3_000_000;

  static final int FAULTS = 20;
  static final int CHANGES = 10;

  private Limits() {}
}
