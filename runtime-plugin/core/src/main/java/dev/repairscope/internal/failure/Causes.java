package dev.repairscope.internal.failure;

import dev.langchain4j.exception.ToolArgumentsException;
import dev.langchain4j.exception.ToolErrorVisibleToLlm;
import dev.langchain4j.exception.ToolExecutionException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks through an exception's chain of causes. */
public final class Causes {
  /** A chain can be circular. */
  private static final int MAX_DEPTH = 32;

  private Causes() {}

  public static Stream<Throwable> of(@Nullable Throwable error) {
    return error == null
        ? Stream.empty()
        : Stream.iterate(error, Objects::nonNull, Throwable::getCause).limit(MAX_DEPTH);
  }

  public static boolean any(@Nullable Throwable error, Class<?>... types) {
    return of(error).anyMatch(cause -> Stream.of(types).anyMatch(type -> type.isInstance(cause)));
  }

  /** The class of each cause, with its superclasses. */
  public static Stream<Class<?>> classes(@Nullable Throwable error) {
    return of(error)
        .flatMap(
            cause ->
                Stream.<Class<?>>iterate(cause.getClass(), Objects::nonNull, Class::getSuperclass));
  }

  public static Throwable unwrapped(Throwable error) {
    Throwable cause = error.getCause();
    boolean wrapper =
        error instanceof ToolExecutionException || error instanceof ToolArgumentsException;
    return wrapper && cause != null ? cause : error;
  }

  /** What stock LangChain4j would tell the model. */
  public static String text(Throwable error) {
    Throwable cause = unwrapped(error);
    for (Throwable candidate : List.of(cause, error)) {
      if (candidate instanceof ToolErrorVisibleToLlm visible && !isBlank(visible.messageForLlm())) {
        return visible.messageForLlm();
      }
    }
    String message = cause.getMessage();
    return message == null || message.isBlank() ? cause.getClass().getName() : message;
  }

  private static boolean isBlank(@Nullable String text) {
    return text == null || text.isBlank();
  }
}
