package dev.repairscope.internal.failure;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the objects of libraries that are not our dependencies, by their accessors' names. */
public final class Accessors {
  /** Most names are absent from most classes, and asking for each would throw every time. */
  private static final ClassValue<Map<String, Method>> BY_NAME =
      new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          return Stream.of(type.getMethods())
              .filter(method -> method.getParameterCount() == 0)
              .collect(
                  Collectors.toMap(Method::getName, method -> method, (first, bridge) -> first));
        }
      };

  private Accessors() {}

  /**
   * Follows a path of public methods without parameters, such as {@code
   * getResponse.getStatus|getStatusCode}. A step may offer several names, and an optional or a set
   * stands for what it holds.
   */
  public static Stream<Object> read(Object target, String path) {
    Stream<Object> values = Stream.of(target);
    for (String step : path.split("\\.", -1)) {
      List<String> names = List.of(step.split("\\|", -1));
      values = values.flatMap(value -> names.stream().flatMap(name -> invoke(value, name)));
    }
    return values;
  }

  private static Stream<?> invoke(Object target, String name) {
    try {
      Method accessor = BY_NAME.get(target.getClass()).get(name);
      if (accessor == null) {
        return Stream.empty();
      }
      accessor.trySetAccessible();
      Object value = accessor.invoke(target);
      if (value instanceof Optional<?> optional) {
        return optional.stream();
      }
      return value instanceof Set<?> set
          ? set.stream().filter(Objects::nonNull)
          : Stream.ofNullable(value);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return Stream.empty();
    }
  }
}
