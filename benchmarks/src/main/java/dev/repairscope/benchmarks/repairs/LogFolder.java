package dev.repairscope.benchmarks.repairs;

import dev.repairscope.benchmarks.BadInputException;
import dev.repairscope.cli.log.TraceReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder that holds one folder of logs for each source, or is one of them. */
record LogFolder(Path data) {
  Path of(String source) {
    Path given = data.toAbsolutePath().normalize();
    return given.endsWith(source) ? given : given.resolve(source);
  }

  List<Path> logs(String source) {
    return logsIn(of(source));
  }

  static List<Path> logsIn(Path folder) {
    try {
      return Files.isDirectory(folder)
          ? TraceReader.files(folder).stream()
              .filter(file -> !file.toString().endsWith(".json"))
              .toList()
          : List.of();
    } catch (IOException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    }
  }
}
