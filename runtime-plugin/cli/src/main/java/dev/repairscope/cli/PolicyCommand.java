package dev.repairscope.cli;

import picocli.CommandLine.Command;

/** The group of commands that work on policies. */
@Command(
    name = "policy",
    description = "Checks and explains policies.",
    subcommands = {CheckCommand.class, ExplainCommand.class, SchemaCommand.class})
final class PolicyCommand {}
