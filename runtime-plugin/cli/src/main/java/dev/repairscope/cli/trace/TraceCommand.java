package dev.repairscope.cli.trace;

import picocli.CommandLine.Command;

/** The group of commands that work on traces. */
@Command(
    name = "trace",
    description = "Shows and replays traces and chat logs.",
    subcommands = {ShowCommand.class, ReplayCommand.class})
public final class TraceCommand {}
