package dev.repairscope.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The commands that start the reference MCP servers, which {@code benchmarks/mcp-servers} installs.
 */
public record ReferenceServers(Path folder) {
  public static final String MISSING =
      "The reference MCP servers are not installed. Run benchmarks/mcp-servers, which needs npm and Python.";

  /** Looks for them under the working directory and each folder above it. */
  public static Optional<ReferenceServers> find() {
    return Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
        .map(above -> above.resolve("target/mcp-servers"))
        .filter(folder -> Files.exists(folder.resolve("python/bin/mcp-server-git")))
        .findFirst()
        .map(ReferenceServers::new);
  }

  public List<String> filesystem(Path allowed) {
    return List.of("node", script("server-filesystem"), allowed.toString());
  }

  /** The server keeps its graph in the file that the variable MEMORY_FILE_PATH names. */
  public List<String> memory() {
    return List.of("node", script("server-memory"));
  }

  public List<String> git(Path repository) {
    return List.of(
        folder.resolve("python/bin/mcp-server-git").toString(),
        "--repository",
        repository.toString());
  }

  private String script(String server) {
    return folder
        .resolve("node_modules/@modelcontextprotocol/" + server + "/dist/index.js")
        .toString();
  }
}
