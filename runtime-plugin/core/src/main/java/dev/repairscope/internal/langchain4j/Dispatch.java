package dev.repairscope.internal.langchain4j;

import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolServiceContext;
import java.util.AbstractMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A round's tools, with every look-up of an executor, even for an unknown name, led to ours. */
final class Dispatch extends ToolServiceContext {
  private final ToolServiceContext original;
  private final Map<String, ToolExecutor> executors;

  Dispatch(ToolServiceContext original, Function<String, @Nullable ToolExecutor> executorFor) {
    super(original.toBuilder());
    this.original = original;
    this.executors =
        new AbstractMap<>() {
          @Override
          public @Nullable ToolExecutor get(@Nullable Object name) {
            return executorFor.apply(String.valueOf(name));
          }

          @Override
          public Set<Entry<String, ToolExecutor>> entrySet() {
            return original.toolExecutors().keySet().stream()
                .map(name -> Map.entry(name, Objects.requireNonNull(get(name))))
                .collect(Collectors.toSet());
          }
        };
  }

  /** The tools as LangChain4j made them, so that none is ever wrapped twice. */
  static ToolServiceContext unwrap(ToolServiceContext tools) {
    return tools instanceof Dispatch dispatch ? dispatch.original : tools;
  }

  @Override
  public Map<String, ToolExecutor> toolExecutors() {
    return executors;
  }
}
