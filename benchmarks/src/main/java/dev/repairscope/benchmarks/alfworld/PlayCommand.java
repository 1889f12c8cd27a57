package dev.repairscope.benchmarks.alfworld;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.benchmarks.BenchmarkCommand;
import dev.repairscope.internal.text.TextFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code benchmarks/run play}. */
@AutoService(BenchmarkCommand.class)
@Command(
    name = "play",
    description = "Play an ALFWorld game: one command a line on standard input.")
public final class PlayCommand implements BenchmarkCommand {
  @Spec private CommandSpec command = CommandSpec.create();

  @Parameters(
      arity = "0..1",
      paramLabel = "GAME_FILE",
      description = "A game.tw-pddl file. Default: a generated game.")
  private @Nullable Path file;

  @Option(names = "--seed", paramLabel = "S", description = "Of the generated game. Default: 1.")
  private long seed = 1;

  @Override
  public Integer call() throws IOException {
    Game game = file == null ? GameGenerator.generate(seed, 1).get(0) : GameFiles.read(file);
    World world = new World(game);
    print("-= Welcome to TextWorld, ALFRED! =-\n\n" + world.introduction());
    BufferedReader commands = new BufferedReader(TextFiles.reader(System.in));
    for (String line = nextLine(commands); line != null; line = nextLine(commands)) {
      String typed = line.replace('\u00A0', ' ');
      if (!typed.isBlank()) {
        boolean wonBefore = world.won();
        print(world.step(typed).text());
        if (world.won() && !wonBefore) {
          print("You won!");
        }
      }
    }
    return ExitCode.OK;
  }

  private static @Nullable String nextLine(BufferedReader commands) throws IOException {
    try {
      return commands.readLine();
    } catch (CharacterCodingException e) {
      throw new BadInputException("standard input: " + TextFiles.NOT_UTF_8, e);
    }
  }

  /** Names come from the file, whose control characters must not reach the terminal. */
  private void print(String text) {
    PrintWriter out = command.commandLine().getOut();
    out.println(text.replaceAll("[\\p{Cc}&&[^\\n]]", "?"));
    out.flush();
  }
}
