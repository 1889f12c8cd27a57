package dev.repairscope.internal.policy;

import java.util.List;

/** A pattern of {@code protect} or {@code may-touch}, with the line that a refusal names. */
public record ResourceGlob(String text, Place place) {
  /**
   * Braces, brackets and a leading "!" mean something in other globs, and would match nothing here.
   */
  private static final ScalarShape<String> TEXT =
      Shapes.text(
          "a path or name with *, ** and ?, such as '**/prod/**'; list alternatives one by one",
          "[^!{}\\[\\]][^{}\\[\\]]*");

  static final ScalarShape<ResourceGlob> SHAPE =
      new ScalarShape<>(
          TEXT.allowed(),
          List.of(),
          scalar -> TEXT.parser().apply(scalar).map(text -> new ResourceGlob(text, scalar.place())),
          ResourceGlob::text,
          TEXT.jsonSchema());
}
