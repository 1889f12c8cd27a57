package dev.repairscope.benchmarks.models;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.repairscope.benchmarks.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes JSON files so that a kill leaves each one whole or absent. */
public final class SavedFiles {
  private static final ObjectMapper JSON =
      new ObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE);

  private SavedFiles() {}

  /** A file in the folder for a name that may hold anything. */
  public static Path named(Path folder, String name) {
    String plain = name.replaceAll("[^\\w.-]+", "_");
    return folder.resolve(
        "%.100s-%08x.json".formatted(plain.replaceFirst("^[.-]+", ""), name.hashCode()));
  }

  public static void write(Path file, Object value) {
    try {
      Path folder = Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
      Path partial = Files.createTempFile(folder, "saving", ".partial");
      Files.write(partial, JSON.writeValueAsBytes(value));
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be written (" + e + "). Check --save.", e);
    }
  }

  static ObjectMapper json() {
    return JSON;
  }
}
