package dev.repairscope.benchmarks.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.repairscope.benchmarks.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the {@code compare} command printed and wrote. */
record Outcome(int exit, String out, String err, JsonNode json) {
  static Outcome of(Path folder, String... arguments) throws IOException {
    Path file = Files.createTempFile(folder, "results", ".json");
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(
                Stream.concat(Stream.of("compare", "--json", file.toString()), Stream.of(arguments))
                    .toArray(String[]::new));
    return new Outcome(
        exit, out.toString(), err.toString(), new ObjectMapper().readTree(file.toFile()));
  }

  /** A figure of an arm, by its path in the JSON. */
  long figure(String arm, String path) {
    return json.required("arms").required(arm).requiredAt("/" + path).asLong();
  }
}
