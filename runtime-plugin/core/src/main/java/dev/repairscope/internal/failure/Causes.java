package dev.repairscope.internal.failure;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks through an exception's chain of causes. */
final class Causes {
  /** A chain can be circular. */
  private static final int MAX_DEPTH = 32;

  private Causes() {}

  static Stream<Throwable> of(@Nullable Throwable error) {
    return error == null
        ? Stream.empty()
        : Stream.iterate(error, Objects::nonNull, Throwable::getCause).limit(MAX_DEPTH);
  }

  static boolean any(@Nullable Throwable error, Class<?>... types) {
    return of(error).anyMatch(cause -> Stream.of(types).anyMatch(type -> type.isInstance(cause)));
  }

  /** The class of each cause, with its superclasses. */
  static Stream<Class<?>> classes(@Nullable Throwable error) {
    return of(error)
        .flatMap(
            cause ->
                Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass));
  }

  /** Whether the exception's class, or one of its superclasses, has this name. */
  static boolean isA(Throwable error, String className) {
    for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(className)) {
        return true;
      }
    }
    return false;
  }

  static boolean anyNamed(@Nullable Throwable error, String className) {
    return of(error).anyMatch(cause -> isA(cause, className));
  }
}
