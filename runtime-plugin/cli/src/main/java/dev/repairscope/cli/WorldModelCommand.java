package dev.repairscope.cli;

import picocli.CommandLine.Command;

/** The group of commands that work on world models. */
@Command(
    name = "world-model",
    description = "Learns from traces how errors spread in calling trees.",
    subcommands = {TrainCommand.class})
final class WorldModelCommand {}
