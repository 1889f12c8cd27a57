package dev.repairscope.internal.call;

import dev.repairscope.ToolCall;
import dev.repairscope.internal.arguments.ToolNames;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tools on offer in one round. */
public abstract class Toolbox {
  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^A-Za-z0-9_-]");
  private static final int MAX_NAME = 64;

  private final PolicyRules rules;

  protected Toolbox(PolicyRules rules) {
    this.rules = rules;
  }

  public abstract Set<String> names();

  public abstract Optional<Tool> find(String name);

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
  public Call read(ToolCall sent) {
    return resolve(sent.tool())
        .map(tool -> Call.of(tool, sent.arguments()))
        .orElseGet(() -> unknown(sent));
  }

  private Call unknown(ToolCall call) {
    // The name goes back to the provider with the history, which refuses an ill-formed one.
    String sent = call.tool();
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
        Tool.unknown(name.isEmpty() ? "unknown" : name, rules.forTool(name, null, null)),
        call.arguments(),
        reason);
  }
}
