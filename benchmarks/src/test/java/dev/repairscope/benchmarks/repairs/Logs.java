package dev.repairscope.benchmarks.repairs;

import static dev.repairscope.testing.ScriptedModel.json;

import dev.repairscope.benchmarks.alfworld.Grammar;
import dev.repairscope.benchmarks.alfworld.SampleGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes small logs in the layout that {@code repairs --data} reads. */
record Logs(Path data) {
  Path games() {
    return data.resolve("alfworld/json_2.1.1");
  }

  /** One episode of the sample game. */
  Path episode(String... actions) throws IOException {
    SampleGame.write(games().resolve("task/trial"), Grammar.MOVE);
    String steps =
        Stream.of(actions).map(it -> "{`action`:`" + it + "`}").collect(Collectors.joining(","));
    return write(
        "alfworld-runs",
        "{`id`:`one`,`game`:`task/trial`,`grammar`:`put`,`steps`:[" + steps + "]}");
  }

  /** A conversation of two turns, whose second has these {@link #step}s. */
  Path conversation(String... steps) throws IOException {
    String tools =
        Stream.of("start", "lock", "brake", "honk", "get_fuel")
            .map(
                "{`name`:`%s`,`parameters`:{`type`:`object`,`properties`:{`how`:{`type`:`string`}}}}"
                    ::formatted)
            .collect(Collectors.joining(","));
    return write(
        "tool-traces",
        "{`id`:`car`,`tools`:[%s],`messages`:[{`role`:`user`,`content`:`I like it gently or fully`},%s,{`role`:`assistant`,`content`:`Noted`},{`role`:`user`,`content`:`Start the car`},%s]}"
            .formatted(tools, step("get_fuel", "litres", "40"), String.join(",", steps)));
  }

  /**
   * That conversation, and the same again for a task of the other half, which grants its may-call.
   */
  Path inBothHalves(String... steps) throws IOException {
    Path file = conversation(steps);
    String line = Files.readString(file);
    return Files.writeString(file, line + line.replace("gently or fully", "gently or fully!"));
  }

  /** A result that starts with "Error" is a failure. */
  static String step(String tool, String how, String result) {
    return ("{`role`:`assistant`,`tool_calls`:[{`id`:`c`,`function`:{`name`:`%s`,`arguments`:`{\\`how\\`:\\`%s\\`}`}}]},"
            + "{`role`:`tool`,`tool_call_id`:`c`,`content`:`%s`}")
        .formatted(tool, how, result);
  }

  private Path write(String source, String line) throws IOException {
    return Files.writeString(
        Files.createDirectories(data.resolve(source)).resolve("log.jsonl"), json(line) + "\n");
  }
}
