package dev.repairscope.internal.failure;

import dev.repairscope.FailureKind;
import java.util.List;

/** Stands, in a replay, for an exception whose class is not on this class path. */
public final class RecordedError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String[] classNames;
  private final FailureKind kind;

  public RecordedError(String message, List<String> classNames, FailureKind kind) {
    super(message, null, false, false);
    this.classNames = classNames.toArray(String[]::new);
    this.kind = kind;
  }

  /** What a trace keeps of an exception: each name by which a failure rule could match it. */
  public static List<String> classNames(Throwable error) {
    return Causes.classes(error)
        .filter(type -> type != Object.class)
        .map(Class::getName)
        .distinct()
        .toList();
  }

  public FailureKind kind() {
    return kind;
  }

  List<String> recordedNames() {
    return List.of(classNames);
  }
}
