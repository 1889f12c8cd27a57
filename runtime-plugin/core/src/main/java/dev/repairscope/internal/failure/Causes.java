package dev.repairscope.internal.failure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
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

  /** The exception's class and its superclasses. */
  static Stream<Class<?>> lineage(Throwable error) {
    return Stream.iterate(error.getClass(), Objects::nonNull, Class::getSuperclass);
  }

  /** What any cause suppressed, and what those suppressed in turn. */
  static List<Throwable> suppressed(Throwable error) {
    Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Throwable> found = new ArrayList<>(List.of(error));
    for (int i = 0; i < found.size(); i++) {
      of(found.get(i))
          .flatMap(cause -> Stream.of(cause.getSuppressed()))
          .filter(seen::add)
          .forEach(found::add);
    }
    return found.subList(1, found.size());
  }

  /** Whether the exception's class, or one of its superclasses, has this name. */
  static boolean isA(Throwable error, String className) {
    return names(error).anyMatch(className::equals);
  }

  /** The names of its class and superclasses, or of those that a trace recorded. */
  static Stream<String> names(Throwable error) {
    return error instanceof RecordedError recorded
        ? recorded.recordedNames().stream()
        : lineage(error).map(Class::getName);
  }
}
