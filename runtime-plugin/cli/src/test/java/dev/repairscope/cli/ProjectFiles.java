package dev.repairscope.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the files that the project ships. */
final class ProjectFiles {
  private ProjectFiles() {}

  static String read(String path) {
    try {
      return Files.readString(Path.of(System.getProperty("repairscope.root"), path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String referencePolicy() {
    return read("policies/reference.yaml");
  }
}
