package dev.repairscope.benchmarks.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.stdio.StdioMcpTransport;
import dev.langchain4j.service.tool.ToolProvider;
import dev.repairscope.testing.ReferenceServers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder with the real file and memory servers running on it. */
final class Workspace implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path root;
  private final Path memory;
  private final List<McpClient> clients;

  Workspace(ReferenceServers servers, Path folder) throws IOException {
    root = Files.createDirectories(folder.resolve("shop")).toRealPath();
    memory = root.resolveSibling("memory.jsonl");
    clients = List.of(start(servers.filesystem(root)), start(servers.memory()));
  }

  Path root() {
    return root;
  }

  ToolProvider tools() {
    return McpToolProvider.builder().mcpClients(clients).build();
  }

  /** Makes the disk hold these contents and nothing else. */
  void write(Contents contents) throws IOException {
    empty(root);
    List<String> records = new ArrayList<>();
    for (Map.Entry<String, String> entry : contents.entries().entrySet()) {
      if (entry.getKey().startsWith(Contents.RECORD)) {
        ObjectNode record =
            JSON.createObjectNode()
                .put("type", "entity")
                .put("name", entry.getKey().substring(Contents.RECORD.length()))
                .put("entityType", "person");
        entry.getValue().lines().forEach(record.putArray("observations")::add);
        records.add(record.toString());
      } else {
        Path file = root.resolve(entry.getKey());
        Files.createDirectories(file.getParent());
        Files.writeString(file, entry.getValue());
      }
    }
    Files.write(memory, records);
  }

  Contents read() throws IOException {
    SortedMap<String, String> entries = new TreeMap<>();
    for (Path path : inside(root)) {
      String name = root.relativize(path).toString();
      if (Files.isRegularFile(path)) {
        entries.put(name, Files.readString(path));
      } else if (inside(path).isEmpty()) {
        entries.put(name + "/", "");
      }
    }
    for (String line : Files.readAllLines(memory)) {
      JsonNode record = JSON.readTree(line);
      List<String> facts = new ArrayList<>();
      record.path("observations").forEach(fact -> facts.add(fact.asText()));
      entries.put(Contents.RECORD + record.path("name").asText(line), String.join("\n", facts));
    }
    return new Contents(entries);
  }

  @Override
  public void close() throws IOException {
    for (McpClient client : clients) {
      try {
        client.close();
      } catch (Exception e) {
        throw new IOException("An MCP server did not stop", e);
      }
    }
    empty(root);
    Files.delete(root);
    Files.deleteIfExists(memory);
  }

  private McpClient start(List<String> command) {
    return DefaultMcpClient.builder()
        .transport(
            StdioMcpTransport.builder()
                .command(command)
                .environment(Map.of("MEMORY_FILE_PATH", memory.toString()))
                .build())
        .initializationTimeout(Duration.ofMinutes(2))
        .build();
  }

  private static void empty(Path folder) throws IOException {
    for (Path path : inside(folder)) {
      Files.delete(path);
    }
  }

  /** Everything under a folder, each path before the folder that holds it. */
  private static List<Path> inside(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.skip(1).sorted(Comparator.reverseOrder()).toList();
    }
  }
}
