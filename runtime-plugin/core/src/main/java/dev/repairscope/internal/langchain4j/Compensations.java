package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolService;
import dev.repairscope.internal.engine.Compensation;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * Learns how {@code @CompensateFor} methods end. LangChain4j only logs one that fails, and a write
 * that still stands must keep its key.
 */
final class Compensations {
  /** By the very request that a rollback was given. */
  private final Map<ToolExecutionRequest, Compensation> awaited =
      Collections.synchronizedMap(new IdentityHashMap<>());

  private final Set<Object> watched = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Wraps the methods that this service has found so far. If that fails, no key is ever freed. */
  @SuppressWarnings("unchecked") // The field is private, and each release has its own type for it.
  synchronized void watch(ToolService service) {
    try {
      Field field = ToolService.class.getDeclaredField("compensatingExecutors");
      field.setAccessible(true);
      ((Map<String, Object>) field.get(service))
          .replaceAll(
              (tool, action) -> {
                Object wrapped = action;
                if (!watched.contains(action) && action instanceof Consumer) {
                  wrapped = watching((Consumer<ToolExecution>) action);
                } else if (!watched.contains(action) && action instanceof BiConsumer) {
                  wrapped = watching((BiConsumer<ToolExecution, InvocationContext>) action);
                } else if (!watched.contains(action) && action instanceof BiFunction) {
                  wrapped =
                      watchingAsync(
                          (BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>>)
                              action);
                }
                watched.add(wrapped);
                return wrapped;
              });
    } catch (ReflectiveOperationException | RuntimeException e) {
      LoggerFactory.getLogger(Compensations.class)
          .warn(
              "Compensation cannot be followed on this LangChain4j, so a compensated write keeps its key",
              e);
    }
  }

  /** Follows the compensation of this request until {@link #forget}. */
  void await(ToolExecutionRequest request, Compensation compensation) {
    awaited.put(request, compensation);
  }

  void forget(List<ToolExecutionRequest> requests) {
    requests.forEach(awaited::remove);
  }

  private BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> watchingAsync(
      BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> action) {
    return (execution, context) -> {
      Compensation compensation = awaited.remove(execution.request());
      return compensation == null
          ? action.apply(execution, context)
          : compensation.start(() -> action.apply(execution, context));
    };
  }

  private BiConsumer<ToolExecution, InvocationContext> watching(
      BiConsumer<ToolExecution, InvocationContext> action) {
    return (execution, context) ->
        watching((ToolExecution same) -> action.accept(same, context)).accept(execution);
  }

  private Consumer<ToolExecution> watching(Consumer<ToolExecution> action) {
    return execution -> {
      Runnable method = () -> action.accept(execution);
      Optional.ofNullable(awaited.remove(execution.request()))
          .ifPresentOrElse(compensation -> compensation.run(method), method);
    };
  }

  /**
   * For each {@code @CompensateFor} method of these objects, by its name, the tool that it undoes.
   */
  static Map<String, String> toolsUndoneBy(Collection<Object> objects) {
    Map<String, String> tools = new HashMap<>();
    objects.stream()
        .flatMap(
            object ->
                Stream.<Class<?>>iterate(object.getClass(), Objects::nonNull, Class::getSuperclass))
        .flatMap(type -> Stream.of(type.getDeclaredMethods()))
        .filter(method -> method.isAnnotationPresent(CompensateFor.class))
        .forEach(
            method ->
                tools.put(method.getName(), method.getAnnotation(CompensateFor.class).value()));
    return tools;
  }
}
