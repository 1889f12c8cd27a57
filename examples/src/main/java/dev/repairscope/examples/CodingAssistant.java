package dev.repairscope.examples;

import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.stdio.StdioMcpTransport;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ReferenceServers;
import dev.repairscope.testing.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * A coding assistant on the real MCP file server. A repair that would overwrite a finished file is
 * refused, and a stale edit is mended without undoing somebody else's change.
 */
public final class CodingAssistant {
  private static final String POLICY =
      """
      extends: [balanced, mcp-filesystem]
      protect: ['**/.env']
      tools:
        write_file: {max-tier: full, may-touch: ['**/*.yaml']}
      """;

  private CodingAssistant() {}

  interface Assistant {
    String chat(String request);
  }

  @SuppressWarnings("try") // McpClient.close is declared to throw anything
  public static void main(String[] arguments) throws Exception {
    ReferenceServers servers =
        ReferenceServers.find()
            .orElseThrow(() -> new IllegalStateException(ReferenceServers.MISSING));
    Path project = Files.createTempDirectory("project").toRealPath();
    // The agent remembers four workers, but somebody has raised that to six.
    Files.writeString(project.resolve("pool.yaml"), "size: 10\nworkers: 6\n");
    String edit =
        "{`path`: `pool.yaml`, `edits`: [{`oldText`: `size: 10\\nworkers: %1$d`, `newText`: `size: 25\\nworkers: %1$d`}]}";
    ScriptedModel agent =
        new ScriptedModel()
            .calls("write_file", "{`path`: `app.yaml`, `content`: `port: 9090`}")
            .calls("write_file", "{`path`: `/test/app.yaml`, `content`: `port: 0`}")
            .calls("edit_file", edit.formatted(4));
    ScriptedModel repairer =
        new ScriptedModel()
            .calls("write_file", "{`path`: `app.yaml`, `content`: `port: 0`}")
            .says("Then I cannot fix it.")
            .calls("read_text_file", "{`path`: `pool.yaml`}")
            .calls("edit_file", edit.formatted(6));
    RepairScope scope =
        RepairScope.builder()
            .policy(Policy.parse(POLICY))
            .repairModel(repairer)
            .listener(new Narrator())
            .build();

    try (McpClient client =
        DefaultMcpClient.builder()
            .transport(StdioMcpTransport.builder().command(servers.filesystem(project)).build())
            .initializationTimeout(Duration.ofMinutes(2))
            .build()) {
      scope
          .aiServices(Assistant.class)
          .chatModel(agent)
          .toolProvider(McpToolProvider.builder().mcpClients(client).build())
          .build()
          .chat("Use port 9090, and port 0 in tests. Raise the pool's size to 25.");
    }
    try (Stream<Path> files = Files.list(project)) {
      for (Path file : files.sorted().toList()) {
        System.out.println(file.getFileName() + ": " + Files.readAllLines(file));
        Files.delete(file);
      }
    }
    Files.delete(project);
  }
}
