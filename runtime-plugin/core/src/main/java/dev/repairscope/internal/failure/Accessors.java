package dev.repairscope.internal.failure;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the exceptions of libraries that are not our dependencies, by their accessors' names. */
public final class Accessors {
  private Accessors() {}

  /** What each public method with one of these names and no parameters returns. */
  public static Stream<Object> read(Object target, List<String> names) {
    return Arrays.stream(target.getClass().getMethods())
        .filter(method -> method.getParameterCount() == 0 && names.contains(method.getName()))
        .flatMap(method -> invoke(method, target));
  }

  private static Stream<Object> invoke(Method accessor, Object target) {
    try {
      accessor.trySetAccessible();
      Object value = accessor.invoke(target);
      return value instanceof Optional<?> optional
          ? optional.stream().map(Object.class::cast)
          : Stream.ofNullable(value);
    } catch (ReflectiveOperationException | RuntimeException e) {
      return Stream.empty();
    }
  }
}
