package dev.repairscope.benchmarks.graphs;

import dev.repairscope.benchmarks.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of data sets, which may lie in it or in a subfolder for their kind. */
public record DataFolder(Path root) {
  private static final Pattern TABLE = Pattern.compile("(?i)([^.].*)\\.csv(\\.gz)?");

  public DataFolder {
    if (!Files.isDirectory(root)) {
      throw new BadInputException(root + ": no such folder. Name a folder of data sets.");
    }
  }

  /** The subfolder of this name if there is one, and otherwise the folder itself. */
  public Path part(String name) {
    return Files.isDirectory(root.resolve(name)) ? root.resolve(name) : root;
  }

  /** The graphs' tables by name, without the ending. */
  public Map<String, Path> tables() {
    Map<String, Path> tables = new TreeMap<>();
    try (Stream<Path> files = Files.list(part("temporal-graphs"))) {
      for (Path file : files.sorted().toList()) {
        Matcher name = TABLE.matcher(String.valueOf(file.getFileName()));
        if (name.matches()) {
          tables.put(name.group(1), file);
        }
      }
    } catch (IOException e) {
      throw new BadInputException(root + ": cannot be read (" + e.getMessage() + ").", e);
    }
    return tables;
  }
}
