package dev.repairscope.internal.call;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.repairscope.internal.arguments.ToolNames;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tools on offer in one round. Each is compiled only when it is called. */
public final class Toolbox {
  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^A-Za-z0-9_-]");
  private static final int MAX_NAME = 64;

  private final ToolCatalog catalog;
  private final List<ToolSpecification> specifications;
  private final Map<String, ToolExecutor> executors;

  Toolbox(
      ToolCatalog catalog,
      List<ToolSpecification> specifications,
      Map<String, ToolExecutor> executors) {
    this.catalog = catalog;
    this.specifications = specifications;
    this.executors = executors;
  }

  public Set<String> names() {
    return executors.keySet();
  }

  public Optional<Tool> find(String name) {
    ToolExecutor executor = executors.get(name);
    if (executor == null) {
      return Optional.empty();
    }
    for (ToolSpecification specification : specifications) {
      if (specification.name().equals(name)) {
        return Optional.of(catalog.compile(specification, executor));
      }
    }
    return Optional.of(catalog.compile(ToolSpecification.builder().name(name).build(), executor));
  }

  /** The tool of this name, or the only one that the name can have meant. */
  public Optional<Tool> resolve(@Nullable String name) {
    Optional<Tool> exact = name == null ? Optional.empty() : find(name);
    return exact.isPresent()
        ? exact
        : ToolNames.resolve(name, names())
            .flatMap(this::find)
            .filter(tool -> tool.policy().normalize());
  }

  /** Normalizes and checks what a model asked for. */
  public Call read(ToolExecutionRequest request) {
    Optional<Tool> tool = resolve(request.name());
    return tool.isPresent() ? Call.of(tool.get(), request.arguments()) : unknown(request);
  }

  private Call unknown(ToolExecutionRequest request) {
    // The name goes back to the provider with the history, which refuses an ill-formed one.
    String sent = Objects.requireNonNullElse(request.name(), "");
    String name =
        NOT_IN_A_NAME.matcher(sent.substring(0, Math.min(sent.length(), MAX_NAME))).replaceAll("_");
    List<String> nearest = ToolNames.suggest(sent, names());
    String reason =
        "There is no tool named "
            + Texts.quote(sent, 2 * MAX_NAME)
            + ", so nothing ran."
            + (nearest.isEmpty()
                ? ""
                : " The nearest names are: " + String.join(", ", nearest) + ".");
    return Call.unusable(
        catalog.unknown(name.isEmpty() ? "unknown" : name), request.arguments(), reason);
  }
}
