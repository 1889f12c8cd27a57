package dev.repairscope.cli;

import dev.repairscope.internal.policy.PolicyLoader;
import dev.repairscope.internal.policy.PolicyRules;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The policy that a command works on. */
final class PolicyFile {
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "A policy file, or the preset cautious, balanced or thorough.")
  private Path file = Path.of("");

  PolicyRules load() {
    boolean preset = PolicyLoader.PRESETS.contains(file.toString()) && !Files.isRegularFile(file);
    return preset ? PolicyLoader.preset(file.toString()) : PolicyLoader.load(file);
  }
}
