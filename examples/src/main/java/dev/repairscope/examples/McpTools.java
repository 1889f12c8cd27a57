package dev.repairscope.examples;

import dev.langchain4j.mcp.McpToolProvider;
import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.McpClient;
import dev.langchain4j.mcp.client.transport.stdio.StdioMcpTransport;
import dev.repairscope.Policy;
import dev.repairscope.RepairScope;
import dev.repairscope.testing.ScriptedModel;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * An MCP server marks its search as read-only. The policy trusts that, so a busy search is retried.
 */
public final class McpTools {
  private static final String POLICY =
      """
      tools:
        "notes_*":
          trust-hints: true
          failures: [{result: busy, kind: transient}]
      """;

  private McpTools() {}

  interface Assistant {
    String chat(String question);
  }

  @SuppressWarnings("try") // McpClient.close is declared to throw anything
  public static void main(String[] arguments) throws Exception {
    List<String> server =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Server.class.getName());
    ScriptedModel script =
        new ScriptedModel()
            .calls("notes_search", "{`query`: `tax`}")
            .replies(ExampleModel::passOnResult);
    RepairScope scope =
        RepairScope.builder().policy(Policy.parse(POLICY)).listener(new Narrator()).build();

    try (McpClient client =
        DefaultMcpClient.builder()
            .transport(StdioMcpTransport.builder().command(server).build())
            .initializationTimeout(Duration.ofMinutes(2))
            .build()) {
      Assistant assistant =
          scope
              .aiServices(Assistant.class)
              .chatModel(ExampleModel.orScripted(script))
              .toolProvider(McpToolProvider.builder().mcpClients(client).build())
              .build();
      System.out.println(assistant.chat("Find my notes on tax."));
    }
  }

  /** Stands in for somebody else's server. It is busy the first time. */
  public static final class Server {
    private Server() {}

    public static void main(String[] arguments) {
      AtomicBoolean busy = new AtomicBoolean(true);
      McpSchema.Tool search =
          McpSchema.Tool.builder()
              .name("notes_search")
              .inputSchema(
                  McpJsonDefaults.getMapper(),
                  ScriptedModel.json(
                      "{`type`: `object`, `properties`: {`query`: {`type`: `string`}}}"))
              .annotations(new McpSchema.ToolAnnotations("Search", true, false, true, false, false))
              .build();
      McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
          .toolCall(
              search,
              (exchange, call) -> {
                boolean refused = busy.getAndSet(false);
                return McpSchema.CallToolResult.builder()
                    .isError(refused)
                    .addTextContent(refused ? "The index is busy" : "2 notes on tax")
                    .build();
              })
          .build();
    }
  }
}
