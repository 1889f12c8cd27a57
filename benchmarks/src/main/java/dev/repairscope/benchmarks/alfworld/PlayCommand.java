package dev.repairscope.benchmarks.alfworld;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.service.AutoService;
import dev.repairscope.benchmarks.BenchmarkCommand;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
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
    BufferedReader commands = reader(System.in);
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      String typed = line.replace("\uFEFF", "").replace('\u00A0', ' ');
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

  /** UTF-8, or UTF-16 if the input opens with its byte order mark, as PowerShell's files do. */
  private static BufferedReader reader(InputStream input) throws IOException {
    InputStream bytes = new BufferedInputStream(input);
    bytes.mark(1);
    boolean wide = bytes.read() >= 0xFE;
    bytes.reset();
    return new BufferedReader(new InputStreamReader(bytes, wide ? UTF_16 : UTF_8));
  }

  /** Names come from the file, whose control characters must not reach the terminal. */
  private void print(String text) {
    PrintWriter out = command.commandLine().getOut();
    out.println(text.replaceAll("[\\p{Cc}&&[^\\n]]", "?"));
    out.flush();
  }
}
