package dev.repairscope.cli;

import dev.repairscope.cli.trace.SuggestCommand;
import picocli.CommandLine.Command;

/** The group of commands that work on policies. */
@Command(
    name = "policy",
    description = "Checks, explains and suggests policies.",
    subcommands = {
      CheckCommand.class,
      ExplainCommand.class,
      SchemaCommand.class,
      SuggestCommand.class
    })
final class PolicyCommand {}
