package dev.repairscope.cli;

import dev.repairscope.internal.permit.DeadSettings;
import dev.repairscope.internal.policy.PolicyRules;
import dev.repairscope.internal.policy.WorldModelSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code policy check}: the policy goes to standard output, and warnings to standard error. */
@Command(
    name = "check",
    description = "Checks a policy and prints it resolved, with the origin of each value.")
final class CheckCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private PolicyFile policy = new PolicyFile();

  @Option(
      names = "--tools",
      split = ",",
      paramLabel = "NAME",
      description = "The agent's tools. Warns of names in the policy that match none.")
  private List<String> tools = new ArrayList<>();

  @Option(names = "--strict", description = "Exit with 1 if there is a warning.")
  private boolean strict;

  @Override
  public Integer call() {
    PolicyRules rules = policy.load();
    // A bad model file would stop the application at start-up.
    WorldModelSetting.load(rules);
    List<String> warnings = new ArrayList<>(DeadSettings.in(rules));
    if (!tools.isEmpty()) {
      warnings.addAll(rules.warningsFor(tools.stream().map(String::strip).toList()));
    }
    spec.commandLine().getOut().print(PolicyPrinter.print(rules));
    warnings.forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    return strict && !warnings.isEmpty() ? Main.BAD_INPUT : 0;
  }
}
