package dev.repairscope.internal.langchain4j;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.call.Tool;
import dev.repairscope.internal.call.Toolbox;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** The tools that LangChain4j offers in one round. Each is compiled only when it is called. */
public final class OfferedTools extends Toolbox {
  private final ToolCatalog catalog;
  private final List<ToolSpecification> specifications;
  private final Map<String, ToolExecutor> executors;

  OfferedTools(
      ToolCatalog catalog,
      List<ToolSpecification> specifications,
      Map<String, ToolExecutor> executors) {
    super(catalog.core().policy());
    this.catalog = catalog;
    this.specifications = specifications;
    this.executors = executors;
  }

  @Override
  public Set<String> names() {
    return executors.keySet();
  }

  @Override
  public Optional<Tool> find(String name) {
    return executors.containsKey(name) ? Optional.of(bound(name).tool()) : Optional.empty();
  }

  OfferedTools without(BiPredicate<String, ToolExecutor> unwanted) {
    Map<String, ToolExecutor> others = new HashMap<>(executors);
    others.entrySet().removeIf(tool -> unwanted.test(tool.getKey(), tool.getValue()));
    return new OfferedTools(catalog, specifications, others);
  }

  Core core() {
    return catalog.core();
  }

  /** The tool of this name, which must be on offer. */
  BoundTool bound(String name) {
    ToolExecutor executor = Objects.requireNonNull(executors.get(name));
    for (ToolSpecification specification : specifications) {
      if (specification.name().equals(name)) {
        return catalog.compile(specification, executor);
      }
    }
    return catalog.compile(ToolSpecification.builder().name(name).build(), executor);
  }
}
