package dev.repairscope.internal.langchain4j;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.langchain4j.agent.tool.P;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.internal.Json;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.invocation.LangChain4jManaged;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.repairscope.internal.arguments.ArgumentJson;
import dev.repairscope.internal.arguments.Binder;
import dev.repairscope.internal.failure.Accessors;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * LangChain4j's own binding of a method's parameters. It is reached by reflection, because no
 * public method binds without running the tool, and a copy would differ from version to version.
 */
final class MethodBinder implements Binder {
  private final Method coerce;
  private final Map<String, Type> types = new HashMap<>();
  private final Map<String, JsonNode> defaults = new HashMap<>();
  private final Set<String> characters = new LinkedHashSet<>();

  private MethodBinder(Method coerce, Method tool) {
    this.coerce = coerce;
    for (Parameter parameter : tool.getParameters()) {
      if (isSupplied(parameter)) {
        continue;
      }
      P named = parameter.getAnnotation(P.class);
      Type type = parameter.getParameterizedType();
      if (parameter.getType() == Optional.class && type instanceof ParameterizedType optional) {
        type = optional.getActualTypeArguments()[0];
      }
      String name = named == null || named.name().isBlank() ? parameter.getName() : named.name();
      types.put(name, type);
      if (type == char.class || type == Character.class) {
        characters.add(name);
      }
      defaultOf(parameter).ifPresent(value -> defaults.put(name, value));
    }
  }

  /** Null if this LangChain4j binds in some other way, which leaves the check to the schema. */
  static @Nullable MethodBinder of(DefaultToolExecutor executor) {
    try {
      Method coerce =
          DefaultToolExecutor.class.getDeclaredMethod(
              "coerceArgument", Object.class, String.class, Class.class, Type.class);
      coerce.setAccessible(true);
      return new MethodBinder(coerce, methodOf(executor));
    } catch (NoSuchMethodException | InaccessibleObjectException unknownVersion) {
      return null;
    }
  }

  /** The method behind an executor, for which the oldest versions have no accessor. */
  static Method methodOf(DefaultToolExecutor executor) {
    try {
      Field method = DefaultToolExecutor.class.getDeclaredField("originalMethod");
      method.setAccessible(true);
      return (Method) method.get(executor);
    } catch (ReflectiveOperationException | InaccessibleObjectException newerVersion) {
      return executor.originalMethod();
    }
  }

  /** Whether the method has a parameter that a model fills in. */
  boolean hasParameters() {
    return !types.isEmpty();
  }

  @Override
  public @Nullable String bind(String parameter, String json) {
    Type type = types.get(parameter);
    if (type == null) {
      return null;
    }
    Object bound;
    try {
      Object sent = Json.fromJson(json, Object.class);
      // A String takes anything: a map as Java prints it, or a word that a hand-written enum lacks.
      if (type == String.class && !(sent instanceof Number || sent instanceof Boolean)) {
        return null;
      }
      bound = coerce.invoke(null, sent, parameter, TypeFactory.rawClass(type), type);
    } catch (ReflectiveOperationException | RuntimeException refused) {
      return null;
    }
    try {
      return Json.toJson(bound);
    } catch (RuntimeException | StackOverflowError unwritable) {
      return "";
    }
  }

  @Override
  public boolean isSet(String parameter) {
    Type type = types.get(parameter);
    return type != null && Set.class.isAssignableFrom(TypeFactory.rawClass(type));
  }

  @Override
  public Set<String> characters() {
    return characters;
  }

  @Override
  public Map<String, JsonNode> defaults() {
    return defaults;
  }

  /** The oldest versions have no defaults, and the others mark the lack of one with a NUL. */
  private static Optional<JsonNode> defaultOf(Parameter parameter) {
    return Stream.ofNullable(parameter.getAnnotation(P.class))
        .flatMap(named -> Accessors.read(named, "defaultValue"))
        .map(String::valueOf)
        .filter(text -> !text.startsWith("\0"))
        .findFirst()
        .map(
            text ->
                ArgumentJson.parse("{\"value\":" + text + "}")
                    .filter(json -> parameter.getType() != String.class)
                    .map(json -> json.path("value"))
                    .orElse(TextNode.valueOf(text)));
  }

  private static boolean isSupplied(Parameter parameter) {
    return parameter.isAnnotationPresent(ToolMemoryId.class)
        || Stream.of(InvocationParameters.class, InvocationContext.class, LangChain4jManaged.class)
            .anyMatch(type -> type.isAssignableFrom(parameter.getType()));
  }
}
