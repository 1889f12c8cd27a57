package dev.repairscope.internal.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What turns JSON into the values of a method's parameters, and so knows more than their schema.
 */
@FunctionalInterface
public interface Binder {
  /**
   * Binds one argument without running the method.
   *
   * @return the value that the method would get, written as JSON again; an empty text if it cannot
   *     be written; or null if the argument is not taken
   */
  @Nullable String bind(String parameter, String json);

  /** Whether the parameter is a set, in which neither order nor repeats mean anything. */
  default boolean isSet(String parameter) {
    return false;
  }

  /**
   * The parameters of type {@code char}, whose schema says "string" though their text is parsed as
   * JSON.
   */
  default Set<String> characters() {
    return Set.of();
  }

  /** What the method gets for the parameters that are left out, which its schema does not say. */
  default Map<String, JsonNode> defaults() {
    return Map.of();
  }
}
