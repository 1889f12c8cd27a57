package dev.repairscope.cli;

import dev.repairscope.Effect;
import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.policy.PolicyRules;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code policy explain}. */
@Command(
    name = "explain",
    description = "Says in plain words what may happen to a tool, and which line says so.")
final class ExplainCommand implements Runnable {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private PolicyFile policy = new PolicyFile();

  @Parameters(index = "1", paramLabel = "TOOL", description = "The tool's name.")
  private String tool = "";

  @Option(
      names = "--annotated",
      paramLabel = "EFFECT",
      description = "The effect that the tool's annotation declares: read, idempotent or write.")
  private @Nullable Effect annotated;

  @Option(
      names = "--hinted",
      paramLabel = "EFFECT",
      description = "The effect that the tool's MCP server hints at.")
  private @Nullable Effect hinted;

  @Override
  public void run() {
    PolicyRules rules = policy.load();
    spec.commandLine().getOut().print(Explanation.of(rules, tool, annotated, hinted));
    DeadSettings.in(rules)
        .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
  }
}
