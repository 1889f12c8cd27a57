package dev.repairscope;

import static dev.repairscope.testing.ScriptedModel.json;

import dev.langchain4j.mcp.client.DefaultMcpClient;
import dev.langchain4j.mcp.client.transport.stdio.StdioMcpTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** A server on the protocol's own SDK, run as a process of its own and reached on stdio. */
final class McpTestServer {
  private static final McpJsonMapper JSON = McpJsonDefaults.getMapper();
  private static final Set<Object> SEEN = ConcurrentHashMap.newKeySet();

  private McpTestServer() {}

  /** Starts the server that the given class's main method runs, and prepares a client for it. */
  static DefaultMcpClient.Builder clientOf(Class<?> server) {
    List<String> command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            server.getName());
    return DefaultMcpClient.builder()
        .transport(StdioMcpTransport.builder().command(command).build())
        .initializationTimeout(Duration.ofMinutes(2));
  }

  public static void main(String[] arguments) {
    McpServer.sync(new StdioServerTransportProvider(JSON))
        .serverInfo("notes", "1")
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
        .toolCall(tool("slow_read", true), (exchange, call) -> hangsTheFirstTime(call))
        .toolCall(
            tool("crash", false),
            (exchange, call) -> {
              Runtime.getRuntime().halt(1);
              return result("never sent", false);
            })
        .toolCall(tool("slow_write", false), (exchange, call) -> hangsTheFirstTime(call))
        .toolCall(
            tool("open", false),
            (exchange, call) ->
                SEEN.add(call.arguments()) ? result("Server busy", true) : result("opened", false))
        .build();
  }

  private static CallToolResult hangsTheFirstTime(McpSchema.CallToolRequest call) {
    if (SEEN.add(call.arguments())) {
      new Semaphore(0).acquireUninterruptibly();
    }
    return result("the note", false);
  }

  private static CallToolResult result(String text, boolean isError) {
    return CallToolResult.builder().addTextContent(text).isError(isError).build();
  }

  private static McpSchema.Tool tool(String name, boolean readOnly) {
    return McpSchema.Tool.builder()
        .name(name)
        .inputSchema(
            JSON,
            json(
                "{`type`:`object`,`properties`:{`note_id`:{`type`:`string`}},`required`:[`note_id`]}"))
        .annotations(new McpSchema.ToolAnnotations(name, readOnly, !readOnly, false, false, false))
        .build();
  }
}
